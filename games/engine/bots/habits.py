"""The habits that a sharp bot looks for. Each names the positions it favours in a fan.

The same list serves both ways round: where a source hides the Old Maid, and where a drawer reaches.
A habit that names no position in some fan says nothing about that fan.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple


class Fan(NamedTuple):
    """What can be told of a face-down fan before a card is drawn from it."""

    size: int
    raised: int | None = None
    previous: int | None = None
    """The position that the drawer took on its last turn."""
    sorted_place: int | None = None
    """Where the Old Maid would be if the hand were sorted, when the hand can be worked out."""
    fresh: bool = False
    """The source has only just drawn the Old Maid."""


class Habit(NamedTuple):
    commonness: int
    """How likely it is to be met, relative to the others."""
    favours: Callable[[Fan], Collection[int]]

    def positions(self, fan: Fan) -> Collection[int]:
        return [p for p in self.favours(fan) if 0 <= p < fan.size] or range(fan.size)


def _at(position: int | None, *offsets: int) -> list[int]:
    return [] if position is None else [position + offset for offset in offsets or (0,)]


def _mirror(fan: Fan, position: int | None) -> list[int]:
    return [] if position is None else [fan.size - 1 - position]


def _except(fan: Fan, positions: Collection[int]) -> list[int]:
    return [position for position in range(fan.size) if position not in positions]


def _furthest_from_raised(fan: Fan) -> list[int]:
    if fan.raised is None:
        return []
    reach = max(fan.raised, fan.size - 1 - fan.raised)
    return _at(fan.raised, -reach, reach)


HABITS = {
    "the raised card": Habit(8, lambda fan: _at(fan.raised)),
    "not the raised card": Habit(8, lambda fan: _except(fan, _at(fan.raised))),
    "beside the raised card": Habit(2, lambda fan: _at(fan.raised, -1, 1)),
    "left of the raised card": Habit(1, lambda fan: _at(fan.raised, -1)),
    "right of the raised card": Habit(1, lambda fan: _at(fan.raised, 1)),
    "clear of the raised card": Habit(1, lambda fan: _except(fan, _at(fan.raised, -1, 0, 1))),
    "furthest from the raised card": Habit(1, _furthest_from_raised),
    "first": Habit(5, lambda fan: [0]),
    "last": Habit(5, lambda fan: [fan.size - 1]),
    "either end": Habit(4, lambda fan: {0, fan.size - 1}),
    "neither end": Habit(2, lambda fan: range(1, fan.size - 1)),
    "second": Habit(1, lambda fan: [1]),
    "second last": Habit(1, lambda fan: [fan.size - 2]),
    "second from either end": Habit(1, lambda fan: {1, fan.size - 2}),
    "third": Habit(1, lambda fan: [min(2, fan.size - 1)]),
    "third last": Habit(1, lambda fan: [max(fan.size - 3, 0)]),
    "middle": Habit(1, lambda fan: {(fan.size - 1) // 2, fan.size // 2}),
    "middle, leaning left": Habit(1, lambda fan: [(fan.size - 1) // 2]),
    "middle, leaning right": Habit(2, lambda fan: [fan.size // 2]),
    "left half": Habit(1, lambda fan: range((fan.size + 1) // 2)),
    "right half": Habit(1, lambda fan: range(fan.size // 2, fan.size)),
    "not first": Habit(1, lambda fan: range(1, fan.size)),
    "not last": Habit(1, lambda fan: range(fan.size - 1)),
    "where the last card was taken": Habit(1, lambda fan: _at(fan.previous)),
    "not where the last card was taken": Habit(1, lambda fan: _except(fan, _at(fan.previous))),
    "sorted": Habit(2, lambda fan: _at(fan.sorted_place)),
    "sorted backwards": Habit(1, lambda fan: _mirror(fan, fan.sorted_place)),
    "a new card goes first": Habit(1, lambda fan: [0] if fan.fresh else []),
    "a new card goes last": Habit(1, lambda fan: [fan.size - 1] if fan.fresh else []),
}
