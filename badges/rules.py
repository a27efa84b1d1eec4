"""The four kinds of rule. Each takes a mark one match further, so no match is read twice."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from badges.played import PlayedMatch


class Mark(NamedTuple):
    """How far a player has come towards one badge."""

    value: int = 0
    seen: tuple[str, ...] = ()


Rule = Callable[[Mark, PlayedMatch], Mark]


def total(amount: Callable[[PlayedMatch], int]) -> Rule:
    """Adds up over every match."""
    return lambda mark, played: Mark(mark.value + amount(played))


def best(amount: Callable[[PlayedMatch], int]) -> Rule:
    """The most in any one match."""
    return lambda mark, played: Mark(max(mark.value, int(amount(played))))


def streak(happened: Callable[[PlayedMatch], bool]) -> Rule:
    """Matches in a row. A forfeit ends the quitter's run, and neither ends nor adds to others'."""

    def advance(mark: Mark, played: PlayedMatch) -> Mark:
        if played.match.forfeited and not played.own.forfeited:
            return mark
        return Mark(mark.value + 1) if happened(played) else Mark()

    return advance


def different(things: Callable[[PlayedMatch], Iterable[str]]) -> Rule:
    """How many different things have been met."""

    def advance(mark: Mark, played: PlayedMatch) -> Mark:
        seen = tuple(sorted({*mark.seen, *things(played)}))
        return Mark(len(seen), seen)

    return advance
