"""Where one socket has pointed before a draw, to be kept with that draw."""

from itertools import pairwise
from typing import Self

from games.table.state import Trail
from games.table.value import Value

MOST_STOPS = 16
LONGEST_STOP_MS = 2_000


class Finger(Value, frozen=True):
    match: str = ""
    move: int = 0
    stops: tuple[tuple[int | None, int], ...] = ()
    """Each of the latest positions, and when the finger came to it."""

    def at(self, match: str, move: int, position: int | None, now: int) -> Self:
        stops = self._stops_in(match, move)
        if position != (stops[-1][0] if stops else None):
            stops = (*stops, (position, now))[-MOST_STOPS:]
        return self.but(match=match, move=move, stops=stops)

    def trail(self, match: str, move: int, now: int) -> Trail:
        stops = (*self._stops_in(match, move), (None, now))
        return tuple(
            (position, max(0, min(left - came, LONGEST_STOP_MS)))
            for (position, came), (_, left) in pairwise(stops)
        )

    def _stops_in(self, match: str, move: int) -> tuple[tuple[int | None, int], ...]:
        return self.stops if (match, move) == (self.match, self.move) else ()
