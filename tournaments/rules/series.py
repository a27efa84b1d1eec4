"""A series' table: each person's points added up, and their titles counted."""

from collections.abc import Mapping
from typing import NamedTuple


class Total(NamedTuple):
    points: int = 0
    titles: int = 0
    tournaments: int = 0
    """How many they have played in."""

    def plus(self, other: "Total") -> "Total":
        return Total(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    @property
    def merit(self) -> tuple[int, int]:
        """Lower is better."""
        return -self.points, -self.titles


class SeriesRow(NamedTuple):
    place: int
    entrant: int
    total: Total


def table(totals: Mapping[int, Total]) -> list[SeriesRow]:
    """Those who have played, best first. People level on points and titles share a place."""
    played = (entrant for entrant, total in totals.items() if total.tournaments)
    places: dict[tuple[int, int], int] = {}
    return [
        SeriesRow(places.setdefault(totals[entrant].merit, number), entrant, totals[entrant])
        for number, entrant in enumerate(sorted(played, key=lambda it: totals[it].merit), start=1)
    ]
