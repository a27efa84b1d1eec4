"""Points, and the order that they put the entrants in."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from games.engine.places import Places

MOST_POINTS = 12


class Result(NamedTuple):
    """One match. Both fields go by seat."""

    entrants: tuple[int, ...]
    places: Places

    @property
    def loser(self) -> int:
        return self.entrants[self.places.index(len(self.places))]

    @property
    def points(self) -> dict[int, int]:
        return dict(zip(self.entrants, points_for(self.places), strict=True))


class Standing(NamedTuple):
    entrant: int
    points: int
    losses: int
    played: int


def points_for(places: Places) -> list[int]:
    """Those who share a place share the mean of the places that they cover.

    At tables of two to four that is always a whole number.
    """
    seats = len(places)
    means = (place + (places.count(place) - 1) / 2 for place in places)
    return [round(MOST_POINTS * (seats - mean) / (seats - 1)) for mean in means]


def standings(lots: Mapping[int, int], results: Iterable[Result]) -> list[Standing]:
    """Best first. `lots` has a random number for each entrant, which settles the last ties."""
    points, losses, played = Counter[int](), Counter[int](), Counter[int]()
    for result in results:
        points.update(result.points)
        played.update(result.entrants)
        losses[result.loser] += 1
    order = sorted(lots, key=lambda each: (-points[each], losses[each], lots[each]))
    return [Standing(each, points[each], losses[each], played[each]) for each in order]


def with_places(in_order: Iterable[Standing], first: int = 1) -> list[tuple[int, Standing]]:
    """Those whom only the lot tells apart share a place."""
    first_with: dict[tuple[int, int], int] = {}
    return [
        (first_with.setdefault((each.points, each.losses), number), each)
        for number, each in enumerate(in_order, start=first)
    ]
