"""The score of a duel: a series of matches between one person and one bot."""

from typing import Literal, Self

from games.table.value import Value

WINS_NEEDED = 5
LOSSES_TO_LOSE = 3
CHALLENGER = 0
"""The person's seat."""

Outcome = Literal["won", "lost"]


class Score(Value, frozen=True):
    won: int = 0
    lost: int = 0
    gave_up: bool = False

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def outcome(self) -> Outcome | None:
        if self.gave_up or self.lost >= LOSSES_TO_LOSE:
            return "lost"
        return "won" if self.won >= WINS_NEEDED else None

    def after(self, loser: int, *, forfeited: bool) -> Self:
        if loser == CHALLENGER:
            return self.but(lost=self.lost + 1, gave_up=forfeited)
        return self.but(won=self.won + 1)


class Duel(Value, frozen=True):
    kind: str
    """What its manager calls this sort of duel."""
    score: Score = Score()
