"""From finished matches to each player's score on each board. No database, and no clock."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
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


class BoardScore(NamedTuple):
    player: int
    mode: Mode
    period: Period
    rating: int
    matches: int
    losses: int
    opponents: int
    """Counted no further than it takes to qualify."""

    @property
    def qualifies(self) -> bool:
        return self.matches >= MATCHES_TO_QUALIFY and self.opponents >= OPPONENTS_TO_QUALIFY


def rating(table_sizes: Iterable[int], losses: int) -> int:
    """How many standard deviations fewer losses there were than chance gives, as points."""
    chances = [(Fraction(1, seats), count) for seats, count in Counter(table_sizes).items()]
    expected = sum(count * p for p, count in chances)
    variance = sum(count * p * (1 - p) for p, count in chances)
    return round(PAR + POINTS_PER_DEVIATION * (expected - losses) / sqrt(variance))


def apply_cap(outcomes: Iterable[Outcome]) -> tuple[list[Outcome], set[int]]:
    """The eligible outcomes, and the ids of the rest. Give them in the order of their deals.

    Bans play no part, so that one cannot make other matches eligible after the fact.
    """
    cap, eligible, capped = PairCap(), [], set()
    for outcome in outcomes:
        if cap.admit(outcome.seats, outcome.dealt_at):
            eligible.append(outcome)
        else:
            capped.add(outcome.match)
    return eligible, capped


def scores(eligible: Iterable[Outcome], banned: Set[int], now: datetime) -> Iterator[BoardScore]:
    """A score for everyone with a counted match."""
    unread = sorted(outcome for outcome in eligible if banned.isdisjoint(outcome.seats))
    tallies: dict[tuple[int, Mode], _Tally] = defaultdict(_Tally)
    # Going back in time, the recent boards are a stop on the way to those of all time.
    for period, since in ((Period.RECENT, now - RECENT), (Period.ALL, None)):
        while unread and (since is None or unread[-1].finished_at >= since):
            _count(unread.pop(), tallies)
        for (player, mode), tally in tallies.items():
            sizes, losses = tally.table_sizes, tally.losses
            opponents = min(len(tally.met), OPPONENTS_TO_QUALIFY)
            yield BoardScore(
                player, mode, period, rating(sizes, losses), len(sizes), losses, opponents
            )


@dataclass(slots=True)
class _Tally:
    table_sizes: bytearray = field(default_factory=bytearray)
    losses: int = 0
    met: set[int | None] = field(default_factory=set)


def _count(outcome: Outcome, tallies: dict[tuple[int, Mode], _Tally]) -> None:
    mode = Mode.BLUFF if outcome.bluff else Mode.BLIND
    # A forfeit is a loss, and spares nobody the loss that was coming to them.
    losers = (outcome.loser, outcome.played_out_loser)
    for seat, player in enumerate(outcome.seats):
        if player is not None and len((tally := tallies[player, mode]).table_sizes) < MOST_COUNTED:
            tally.table_sizes.append(len(outcome.seats))
            tally.losses += seat in losers
            if len(tally.met) < OPPONENTS_TO_QUALIFY:
                tally.met |= set(outcome.seats) - {player, None}
