"""The four kinds of rule. Each takes a mark one match further, so no match is read twice."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from badges.outing import Outing


class Mark(NamedTuple):
    """How far a player has come towards one badge."""

    value: int = 0
    seen: tuple[str, ...] = ()


Rule = Callable[[Mark, Outing], Mark]


def total(amount: Callable[[Outing], int]) -> Rule:
    """Adds up over every match."""
    return lambda mark, outing: Mark(mark.value + amount(outing))


def best(amount: Callable[[Outing], int]) -> Rule:
    """The most in any one match."""
    return lambda mark, outing: Mark(max(mark.value, int(amount(outing))))


def streak(happened: Callable[[Outing], bool]) -> Rule:
    """Matches in a row. A forfeit ends the quitter's run, and neither ends nor adds to others'."""

    def advance(mark: Mark, outing: Outing) -> Mark:
        if outing.match.forfeited and not outing.own.forfeited:
            return mark
        return Mark(mark.value + 1) if happened(outing) else Mark()

    return advance


def different(things: Callable[[Outing], Iterable[str]]) -> Rule:
    """How many different things have been met."""

    def advance(mark: Mark, outing: Outing) -> Mark:
        seen = tuple(sorted({*mark.seen, *things(outing)}))
        return Mark(len(seen), seen)

    return advance
