"""The daily cap on matches between the same two players. The lobby and the boards share it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime
from itertools import combinations

PAIR_CAP = 10

Pair = tuple[int, int]
Seats = tuple[int | None, ...]
"""Who sat where. None is a seat whose account was deleted before the match had ended."""


def pairs(seats: Iterable[int | None]) -> Iterator[Pair]:
    return combinations(sorted(player for player in seats if player is not None), 2)


class PairCap:
    """Judges matches of signed-in, connected accounts. Give it them in the order of their deals."""

    def __init__(self) -> None:
        self._day: date | None = None
        self._shared: Counter[Pair] = Counter()

    def admit(self, seats: Seats, dealt_at: datetime) -> bool:
        """Whether this match is eligible. Only if it is does it use up its pairs' allowance."""
        day = dealt_at.astimezone(UTC).date()
        if day != self._day:
            self._day, self._shared = day, Counter()
        if self.spent_pair(seats):
            return False
        self._shared.update(pairs(seats))
        return True

    def spent_pair(self, seats: Seats) -> Pair | None:
        """Two of these who may share no more on the day of the latest deal."""
        return next((pair for pair in pairs(seats) if self._shared[pair] >= PAIR_CAP), None)
