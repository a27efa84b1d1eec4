"""What a table keeps of a duel: a series of matches between one person and one bot."""

import hmac
from random import Random
from typing import Literal, Self

from games.engine.bots.faces import Look
from games.table.value import Value

WINS_NEEDED = 5
LIVES = 3
ANSWERS_A_TURN = 3
CHALLENGER = 0
"""The person's seat."""
OPPONENT = 1

Outcome = Literal["won", "lost"]


class Score(Value, frozen=True):
    won: int = 0
    lost: int = 0
    """Lives: one for each match that was lost or given up, and one for each missed showdown."""
    gave_up: bool = False
    missed: int = 0
    star: bool = False
    """A showdown was passed."""

    @property
    def played(self) -> int:
        """Matches."""
        return self.won + self.lost - self.missed

    @property
    def took(self) -> int:
        """Matches and missed showdowns."""
        return self.won + self.lost

    @property
    def lost_in_play(self) -> int:
        return self.lost - self.gave_up

    @property
    def outcome(self) -> Outcome | None:
        if self.gave_up or self.lost >= LIVES:
            return "lost"
        return "won" if self.star or self.won >= WINS_NEEDED else None

    def after(self, loser: int, *, forfeited: bool) -> Self:
        if loser == CHALLENGER:
            return self.but(lost=self.lost + 1, gave_up=forfeited)
        return self.but(won=self.won + 1)

    def after_showdown(self, *, passed: bool) -> Self:
        if passed:
            return self.but(star=True)
        return self.but(lost=self.lost + 1, missed=self.missed + 1)


class Faces(Value, frozen=True, kw_only=True):
    """The opponent's answers for one fan."""

    looks: tuple[Look, ...]
    """For every card. Each is a secret until that card has been pointed at."""
    pointed: tuple[int, ...] = ()

    @property
    def seen(self) -> list[Look | None]:
        return [look if index in self.pointed else None for index, look in enumerate(self.looks)]

    def pointed_at(self, index: int) -> Self:
        return self if index in self.pointed else self.but(pointed=(*self.pointed, index))


class TurnFaces(Faces, frozen=True, kw_only=True):
    move: int


class ShowdownFan(Faces, frozen=True, kw_only=True):
    raised: int | None
    maid: int
    right_answers: tuple[int, ...]
    accused: int | None = None


class Duel(Value, frozen=True):
    kind: str
    """What its manager calls this sort of duel."""
    score: Score = Score()
    script: bytes = b""
    """A secret. Duels that share one have the same deals, fans and faces."""
    faces: tuple[TurnFaces, ...] = ()
    """For each fan of the latest match that the player has pointed at."""
    showdown: tuple[ShowdownFan, ...] = ()
    """The fans so far of the latest showdown, until the next deal."""

    @property
    def fan_to_accuse(self) -> ShowdownFan | None:
        """There is one exactly while a showdown is under way."""
        return self.showdown[-1] if self.showdown and self.showdown[-1].accused is None else None

    @property
    def found(self) -> int:
        return sum(fan.accused == fan.maid for fan in self.showdown)

    def faces_at(self, move: int) -> TurnFaces | None:
        return next((each for each in self.faces if each.move == move), None)

    def chance_for(self, label: str, unscripted: Random) -> Random:
        if not self.script:
            return unscripted
        return Random(hmac.digest(self.script, label.encode(), "sha256"))

    def chance_in_match(self, label: str, unscripted: Random) -> Random:
        return self.chance_for(f"match:{self.score.played}:{label}", unscripted)
