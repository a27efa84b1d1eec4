"""From finished matches to each player's score on each board. No database, and no clock."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Set
from datetime import datetime, timedelta
from enum import StrEnum
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from leaderboard.eligibility import PairCap, Seats

PAR = 1000
POINTS_PER_DEVIATION = 100
MOST_COUNTED = 100
MATCHES_TO_QUALIFY = 10
OPPONENTS_TO_QUALIFY = 3
RECENT = timedelta(days=30)


class Mode(StrEnum):
    BLIND = "blind"
    BLUFF = "bluff"


class Period(StrEnum):
    RECENT = "30d"
    ALL = "all"


class Outcome(NamedTuple):
    """A finished match between signed-in, connected accounts. The later one sorts higher."""

    finished_at: datetime
    match: int
    dealt_at: datetime
    bluff: bool
    loser: int
    played_out_loser: int | None
    seats: Seats

    def is_loss_for(self, player: int) -> bool:
        """A forfeit is a loss, and spares nobody the loss that was coming to them."""
        return self.seats.index(player) in (self.loser, self.played_out_loser)


class Score(NamedTuple):
    player: int
    mode: Mode
    period: Period
    rating: int
    matches: int
    losses: int
    opponents: int

    @property
    def qualifies(self) -> bool:
        return self.matches >= MATCHES_TO_QUALIFY and self.opponents >= OPPONENTS_TO_QUALIFY


def rating(table_sizes: Iterable[int], losses: int) -> int:
    """How many standard deviations fewer losses there were than chance gives, as points."""
    chances = [(Fraction(1, seats), count) for seats, count in Counter(table_sizes).items()]
    expected = sum(count * p for p, count in chances)
    variance = sum(count * p * (1 - p) for p, count in chances)
    return round(PAR + POINTS_PER_DEVIATION * (expected - losses) / sqrt(variance))


def scores(outcomes: Iterable[Outcome], banned: Set[int], now: datetime) -> Iterator[Score]:
    """A score for everyone with a counted match, from outcomes in the order of their deals."""
    since = now - RECENT
    for (player, mode), latest in _latest_counted(outcomes, banned).items():
        yield _score(player, mode, Period.ALL, latest)
        if recent := [outcome for outcome in latest if outcome.finished_at >= since]:
            yield _score(player, mode, Period.RECENT, recent)


def _latest_counted(
    outcomes: Iterable[Outcome], banned: Set[int]
) -> dict[tuple[int, Mode], list[Outcome]]:
    cap = PairCap()
    heaps: dict[tuple[int, Mode], list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        # The cap comes first, so that a ban cannot make other matches eligible after the fact.
        if not cap.admit(outcome.seats, outcome.dealt_at) or not banned.isdisjoint(outcome.seats):
            continue
        mode = Mode.BLUFF if outcome.bluff else Mode.BLIND
        for player in outcome.seats:
            if player is not None:
                heap = heaps[player, mode]
                heapq.heappush(heap, outcome)
                if len(heap) > MOST_COUNTED:
                    heapq.heappop(heap)
    return heaps


def _score(player: int, mode: Mode, period: Period, counted: Collection[Outcome]) -> Score:
    losses = sum(outcome.is_loss_for(player) for outcome in counted)
    opponents = {other for outcome in counted for other in outcome.seats} - {player, None}
    points = rating((len(outcome.seats) for outcome in counted), losses)
    return Score(player, mode, period, points, len(counted), losses, len(opponents))
