"""Where things go in the two pictures: a player's luck over time, and the Old Maid's journey."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from games.history.facts import MatchFacts
from games.history.summary import Point

_MILESTONES = 10


@dataclass(frozen=True, slots=True)
class LuckChart:
    """Drawn in a 100 by 100 box. Chance is the line across its middle."""

    reach: int
    """The wins above or below chance that the top and bottom edges stand for."""
    line: str
    band: str
    """The outline of one standard deviation either way."""
    end_height: float
    milestones: Sequence[Point]
    """A few evenly spread points, for the table that says the same in words."""


def luck_chart(points: Sequence[Point]) -> LuckChart:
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


def journey_chart(facts: MatchFacts) -> JourneyChart:
    def place(move: float, seat: int) -> Place:
        x = 100 * move / facts.draws if facts.draws else 0
        return Place(round(x, 2), round(100 * (seat + 0.5) / len(facts.seats), 2))

    route = [place(*facts.journey[0])]
    for before, after in pairwise(facts.journey):
        route += [place(after.move - 1, before.seat), place(*after)]
    route.append(place(facts.draws, facts.journey[-1].seat))
    return JourneyChart(
        lanes=[
            (place(facts.draws, number), False)
            if seat.safe_at is None
            else (place(seat.safe_at, number), True)
            for number, seat in enumerate(facts.seats)
        ],
        legs=list(pairwise(route)),
        stops=[place(*stop) for stop in facts.journey],
        end=route[-1],
    )
