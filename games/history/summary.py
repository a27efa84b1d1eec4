"""One player's matches, added up oldest first. Its size does not grow with their number.

It is stored as JSON. Raise FORMAT with any change: a summary in another format is counted afresh.
"""

from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from games.history.facts import MatchFacts

FORMAT = 2
MOST_POINTS = 120
RECENT = 10
Company = Literal["all", "people", "bots"]

_SUMMED = (
    "pairs", "draws", "timeouts", "forfeited", "maid_dealt", "maid_drawn", "maid_passed",
    "raised", "baits_set", "baits_landed", "raised_faced", "raised_taken", "baits_faced",
    "baits_taken",
)  # fmt: skip


def companies_of(*, with_bots: bool) -> tuple[Company, Company]:
    """The two tabs of a profile on which a match is counted."""
    return "all", "bots" if with_bots else "people"


class Score(Struct):
    """Results beside those of pure chance, under which one seat in n loses."""

    played: int = 0
    lost: int = 0
    expected_wins: float = 0.0
    variance: float = 0.0

    @property
    def won(self) -> int:
        return self.played - self.lost

    @property
    def luck(self) -> float:
        """How many more wins there were than chance gives."""
        return self.won - self.expected_wins

    @property
    def ordinary(self) -> bool:
        """Whether the wins are within one standard deviation of chance."""
        return self.luck**2 <= self.variance

    def add(self, seats: int, *, lost: bool) -> None:
        risk = 1 / seats
        self.played += 1
        self.lost += lost
        self.expected_wins += 1 - risk
        self.variance += risk * (1 - risk)


class LuckPoint(Struct, array_like=True):
    """How things stood after a player's `played`th match."""

    played: int
    at: datetime
    won: int
    luck: float
    variance: float


class Streaks(Struct):
    wins: int = 0
    losses: int = 0
    longest_wins: int = 0
    longest_losses: int = 0

    def add(self, *, lost: bool) -> None:
        self.wins, self.losses = (0, self.losses + 1) if lost else (self.wins + 1, 0)
        self.longest_wins = max(self.longest_wins, self.wins)
        self.longest_losses = max(self.longest_losses, self.losses)


class Totals(Struct):
    score: Score = field(default_factory=Score)
    by_seats: dict[int, Score] = {}
    by_rules: dict[str, Score] = {}
    streaks: Streaks = field(default_factory=Streaks)
    counts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_SUMMED, 0))
    """Sums of the SeatFacts of the same names."""
    first_safe: int = 0
    won_by_forfeit: int = 0
    recent_losses: list[bool] = []
    first_at: datetime | None = None
    points: list[LuckPoint] = []
    """Every `stride`th match, and the latest."""
    stride: int = 1

    def add(self, facts: MatchFacts, seat: int, rules: str, at: datetime) -> None:
        mine, seats = facts.seats[seat], len(facts.seats)
        for score in (
            self.score,
            self.by_seats.setdefault(seats, Score()),
            self.by_rules.setdefault(rules, Score()),
        ):
            score.add(seats, lost=mine.lost)
        self.streaks.add(lost=mine.lost)
        for name in _SUMMED:
            self.counts[name] += getattr(mine, name)
        self.first_safe += mine.place == 1
        self.won_by_forfeit += facts.forfeited and not mine.lost
        self.recent_losses = [*self.recent_losses, mine.lost][-RECENT:]
        self._plot(at)

    def _plot(self, at: datetime) -> None:
        self.first_at = self.first_at or at
        if self.points and self.points[-1].played % self.stride:
            self.points.pop()
        if len(self.points) == MOST_POINTS:
            self.points, self.stride = self.points[1::2], self.stride * 2
        score = self.score
        self.points.append(LuckPoint(score.played, at, score.won, score.luck, score.variance))


class Meetings(Struct):
    """The matches that a player and one opponent both sat in."""

    matches: int = 0
    lost: int = 0
    opponent_lost: int = 0

    def add(self, *, lost: bool, opponent_lost: bool) -> None:
        self.matches += 1
        self.lost += lost
        self.opponent_lost += opponent_lost


class Summary(Struct):
    format: int = FORMAT
    all: Totals = field(default_factory=Totals)
    people: Totals = field(default_factory=Totals)
    """Matches with no bot in them."""
    bots: Totals = field(default_factory=Totals)
    bots_met: dict[str, Meetings] = {}

    def among(self, company: Company) -> Totals:
        return {"all": self.all, "people": self.people, "bots": self.bots}[company]

    def add(
        self, facts: MatchFacts, seat: int, rules: str, at: datetime, bots: dict[int, str]
    ) -> None:
        """Count the match from `seat`. `bots` gives the character in each bot's seat."""
        for company in companies_of(with_bots=bool(bots)):
            self.among(company).add(facts, seat, rules, at)
        for bot_seat, slug in bots.items():
            self.bots_met.setdefault(slug, Meetings()).add(
                lost=facts.seats[seat].lost, opponent_lost=facts.seats[bot_seat].lost
            )
