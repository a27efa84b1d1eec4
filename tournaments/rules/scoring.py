"""Points, and the order that they put the entrants in."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from games.engine.places import Places

MOST_POINTS = 12
BYE_POINTS = 6
"""For someone who came to a table where nobody else did. It is what chance scores."""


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


class EntrantStanding(NamedTuple):
    entrant: int
    points: int
    losses: int
    played: int

    @property
    def merit(self) -> tuple[int, bool, int]:
        """Lower is better. Never having played does not count as never having lost."""
        return -self.points, not self.played, self.losses


def points_for(places: Places) -> list[int]:
    """Those who share a place share the mean of the places that they cover.

    At tables of two to four that is always a whole number.
    """
    seats = len(places)
    means = (place + (places.count(place) - 1) / 2 for place in places)
    return [round(MOST_POINTS * (seats - mean) / (seats - 1)) for mean in means]


def standings(
    lots: Mapping[int, int], results: Iterable[Result], byes: Iterable[int] = ()
) -> list[EntrantStanding]:
    """Best first. `lots` has a random number for each entrant, which settles the last ties.

    `byes` names an entrant once for each round in which they were alone at their table.
    """
    points, losses, played = Counter[int](), Counter[int](), Counter[int]()
    for result in results:
        points.update(result.points)
        played.update(result.entrants)
        losses[result.loser] += 1
    for entrant in byes:
        points[entrant] += BYE_POINTS
        played[entrant] += 1
    found = [EntrantStanding(each, points[each], losses[each], played[each]) for each in lots]
    return sorted(found, key=lambda each: (each.merit, lots[each.entrant]))


def with_places(
    in_order: Iterable[EntrantStanding], first: int = 1
) -> list[tuple[int, EntrantStanding]]:
    """Those whom only the lot tells apart share a place."""
    first_with: dict[tuple[int, bool, int], int] = {}
    return [
        (first_with.setdefault(each.merit, number), each)
        for number, each in enumerate(in_order, start=first)
    ]
