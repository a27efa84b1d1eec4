"""Where things go in the two pictures: a player's luck over time, and the Old Maid's journey."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from games.history.facts import MatchFacts
from games.history.summary import LuckPoint

_MILESTONES = 10
_LEG_ROOM = 0.1


@dataclass(frozen=True, slots=True)
class LuckChart:
    """Drawn in a 100 by 100 box. Chance is the line across its middle."""

    reach: int
    """The wins above or below chance that the top and bottom edges stand for."""
    line: str
    band: str
    """The outline of one standard deviation either way."""
    end_height: float
    milestones: Sequence[LuckPoint]
    """A few evenly spread points, for the table that says the same in words."""


def luck_chart(points: Sequence[LuckPoint]) -> LuckChart:
    last = points[-1]
    reach = math.ceil(1.1 * max(math.sqrt(last.variance), *(abs(each.luck) for each in points)))

    def height(luck: float) -> float:
        return round(50 - 50 * luck / reach, 2)

    def trace(places: Iterable[tuple[int, float]]) -> str:
        return " ".join(
            f"{100 * played / last.played:.2f},{height(luck)}" for played, luck in places
        )

    spread = [(each.played, math.sqrt(each.variance)) for each in points]
    return LuckChart(
        reach=reach,
        line=trace([(0, 0), *((each.played, each.luck) for each in points)]),
        band=trace([(0, 0), *spread, *((played, -up) for played, up in reversed(spread))]),
        end_height=height(last.luck),
        milestones=points[:: -math.ceil(len(points) / _MILESTONES)][::-1],
    )


class Place(NamedTuple):
    """In per cent of the picture's width and height."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class JourneyChart:
    """A lane for each seat, with the deal at the left and the last draw at the right."""

    lanes: Sequence[tuple[Place, bool]]
    """Where each seat's lane ends, and whether it does so because the seat was safe."""
    legs: Sequence[tuple[Place, Place]]
    stops: Sequence[Place]
    end: Place
    progress: Sequence[float]
    """How far across the picture the match is after each number of draws."""


def journey_chart(facts: MatchFacts) -> JourneyChart:
    progress = _progress(facts)

    def place(move: int, seat: int) -> Place:
        return Place(progress[move], round(100 * (seat + 0.5) / len(facts.seats), 2))

    def finish(seat: int) -> Place:
        return place(0, seat)._replace(x=100)

    route = [place(*facts.journey[0])]
    for before, after in pairwise(facts.journey):
        route += [place(after.move - 1, before.seat), place(*after)]
    route.append(finish(facts.journey[-1].seat))
    return JourneyChart(
        lanes=[
            (finish(number), False) if seat.safe_at is None else (place(seat.safe_at, number), True)
            for number, seat in enumerate(facts.seats)
        ],
        legs=list(pairwise(route)),
        stops=[place(*stop) for stop in facts.journey],
        end=route[-1],
        progress=progress,
    )


def _progress(facts: MatchFacts) -> list[float]:
    """In a long match her own moves get more room than the others, or they would run together."""
    hers = {stop.move for stop in facts.journey}
    room = max(1, facts.draws * _LEG_ROOM)
    steps = (room if move in hers else 1 for move in range(1, facts.draws + 1))
    distances = list(accumulate(steps, initial=0))
    return [round(100 * distance / (distances[-1] or 1), 2) for distance in distances]
