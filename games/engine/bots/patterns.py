"""The patterns that a duel's opponent may keep to. Each names positions in a fan, from the left.

One list serves for tells (where it puts the Old Maid) and weaknesses (where it reaches). Habits
are stored by these ids, so an id is never renamed, removed or given another meaning.

In a duel every fan has an odd number of cards, so it has one middle card.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

from games.engine.view import SeatView

SMALL_FAN = 3
"""The last fan to hold the Old Maid, in every match of a duel."""


class Scene(NamedTuple):
    """All that a pattern may depend on. Both seats can see it."""

    size: int
    raised: int | None = None
    last_side: int | None = None
    """Where the drawer took its last card: -1 left of the middle, 0 the middle, 1 right of it."""
    turn: int = 0
    """How many cards the drawer has taken in this match."""

    @classmethod
    def of(cls, view: SeatView) -> Self:
        assert view.turn is not None
        size = view.counts[view.turn.source]
        last_side = None
        if len(view.log) > 1:
            drawers, sources = view.log[-2:]
            # Since then the source has lost that card, and has gained one or discarded one.
            size_then = size + 1 + (1 if sources.paired else -1)
            from_middle = 2 * drawers.position - (size_then - 1)
            last_side = (from_middle > 0) - (from_middle < 0)
        return cls(size, view.turn.raised, last_side, view.move // 2)


Pattern = Callable[[Scene], Iterable[int]]


def positions(pattern_id: str, scene: Scene) -> list[int]:
    """Empty where the pattern has nothing to go by, such as a raised card."""
    return sorted({place for place in PATTERNS[pattern_id](scene) if 0 <= place < scene.size})


def _left(scene: Scene) -> list[int]:
    return [0]


def _right(scene: Scene) -> list[int]:
    return [scene.size - 1]


def _middle(scene: Scene) -> list[int]:
    return [scene.size // 2]


def _ends(scene: Scene) -> list[int]:
    return [0, scene.size - 1]


def _from_raised(*offsets: int) -> Pattern:
    return lambda scene: [] if scene.raised is None else [scene.raised + step for step in offsets]


def _not_raised(scene: Scene) -> list[int]:
    if scene.raised is None:
        return []
    return [place for place in range(scene.size) if place != scene.raised]


def _far_from_raised(scene: Scene) -> list[int]:
    if scene.raised is None:
        return []
    reach = max(scene.raised, scene.size - 1 - scene.raised)
    return [scene.raised - reach, scene.raised + reach]


def _opposite_raised_end(scene: Scene) -> list[int]:
    return _far_from_raised(scene) if scene.raised in _ends(scene) else []


def _by_last_side(left: Pattern, middle: Pattern, right: Pattern) -> Pattern:
    return lambda scene: (
        [] if scene.last_side is None else (left, middle, right)[scene.last_side + 1](scene)
    )


def _in_turn(first: Pattern, second: Pattern) -> Pattern:
    return lambda scene: (second if scene.turn % 2 else first)(scene)


def _by_size(big: Pattern, small: Pattern) -> Pattern:
    return lambda scene: (big if scene.size > SMALL_FAN else small)(scene)


def _by_raising(raised: Pattern, level: Pattern) -> Pattern:
    return lambda scene: (level if scene.raised is None else raised)(scene)


PATTERNS: dict[str, Pattern] = {
    "far_left": _left,
    "far_right": _right,
    "middle": _middle,
    "either_end": _ends,
    "neither_end": lambda scene: range(1, scene.size - 1),
    "second_left": lambda scene: [1],
    "second_right": lambda scene: [scene.size - 2],
    "left_side": lambda scene: range(scene.size // 2),
    "right_side": lambda scene: range((scene.size + 1) // 2, scene.size),
    "raised": _from_raised(0),
    "beside_raised": _from_raised(-1, 1),
    "left_of_raised": _from_raised(-1),
    "right_of_raised": _from_raised(1),
    "two_from_raised": _from_raised(-2, 2),
    "far_from_raised": _far_from_raised,
    "opposite_raised_end": _opposite_raised_end,
    "follows_last_draw": _by_last_side(_left, _middle, _right),
    "flees_last_draw": _by_last_side(_right, _ends, _left),
    "ends_in_turn": _in_turn(_left, _right),
    "end_and_middle_in_turn": _in_turn(_ends, _middle),
    "left_then_middle": _by_size(_left, _middle),
    "middle_then_right": _by_size(_middle, _right),
    "raised_then_not": _by_size(_from_raised(0), _not_raised),
    "right_if_raised_else_left": _by_raising(_right, _left),
}
