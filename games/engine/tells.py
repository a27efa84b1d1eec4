"""The habits that a person can be told of, and the words for each. `reading` finds them."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from games.engine.messages import Message, Plural

Act = Literal["take", "hide", "raise"]
"""What a position is chosen for: a draw, the Old Maid's place in a fan, or the card to raise."""


class Proof(NamedTuple):
    """What it takes to be told of a habit."""

    firmness: float
    """The bet is that this share of choices keeps to the habit, and that the rest are random."""
    odds: int
    """How many times over the bets must have won their stake."""
    matches: int = 1
    """The shortest run that is told of."""


# False readings are a budget that all habits share, and most of it goes to those that are slowest
# to show. `benchmarks.reading` measures both kinds of mistake.
_FREQUENT = Proof(firmness=0.9, odds=2000)
_SCARCE = Proof(firmness=0.9, odds=200)
_FAINT = Proof(firmness=0.99, odds=25, matches=5)
"""Avoiding one card is what chance mostly does too."""


class Habit(NamedTuple):
    act: Act
    positions: Callable[[int, int | None], Collection[int]]
    """Those that it favours, given the fan's size and its marked position: the raised card's in a
    draw, and the Old Maid's in raising. A fan in which it favours none is not counted."""
    proof: Proof
    finding: Callable[[int, int], Message]
    """From the times that it showed, and that it could have."""


def _first(size: int, marked: int | None) -> Collection[int]:
    return [0]


def _last(size: int, marked: int | None) -> Collection[int]:
    return [size - 1]


def _middle(size: int, marked: int | None) -> Collection[int]:
    return {(size - 1) // 2, size // 2} if size > 2 else ()


def _ends(size: int, marked: int | None) -> Collection[int]:
    return [0, size - 1] if size > 2 else ()


def _inside(size: int, marked: int | None) -> Collection[int]:
    return range(1, size - 1)


def _marked(size: int, marked: int | None) -> Collection[int]:
    return () if marked is None else [marked]


def _unmarked(size: int, marked: int | None) -> Collection[int]:
    return () if marked is None else [each for each in range(size) if each != marked]


def _beside_marked(size: int, marked: int | None) -> Collection[int]:
    return () if marked is None else [each for each in range(size) if abs(each - marked) == 1]


# Where two habits fit the same choices, the narrower comes first, and is the one that is told.
HABITS = {
    "takes-raised": Habit(
        "take",
        _marked,
        _FREQUENT,
        lambda seen, of: Plural(
            "When a card was raised, you took it %(count)d time out of %(of)d.",
            "When a card was raised, you took it %(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "takes-first": Habit(
        "take",
        _first,
        _FREQUENT,
        lambda seen, of: Plural(
            "You took the first card %(count)d time out of %(of)d.",
            "You took the first card %(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "takes-last": Habit(
        "take",
        _last,
        _FREQUENT,
        lambda seen, of: Plural(
            "You took the last card %(count)d time out of %(of)d.",
            "You took the last card %(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "takes-middle": Habit(
        "take",
        _middle,
        _FREQUENT,
        lambda seen, of: Plural(
            "You took the middle card %(count)d time out of %(of)d.",
            "You took the middle card %(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "takes-an-end": Habit(
        "take",
        _ends,
        _FREQUENT,
        lambda seen, of: Plural(
            "You took a card from one end or the other %(count)d time out of %(of)d.",
            "You took a card from one end or the other %(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "takes-beside-raised": Habit(
        "take",
        _beside_marked,
        _FREQUENT,
        lambda seen, of: Plural(
            "When a card was raised, you took one next to it %(count)d time out of %(of)d.",
            "When a card was raised, you took one next to it %(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "takes-no-end": Habit(
        "take",
        _inside,
        _FREQUENT,
        lambda seen, of: Plural(
            "You left both end cards alone %(count)d time out of %(of)d.",
            "You left both end cards alone %(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "shuns-raised": Habit(
        "take",
        _unmarked,
        _FAINT,
        lambda seen, of: Plural(
            "When a card was raised, you left it alone %(count)d time out of %(of)d.",
            "When a card was raised, you left it alone %(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "raises-maid": Habit(
        "raise",
        _marked,
        _FREQUENT,
        lambda seen, of: Plural(
            "When you held the Old Maid and raised a card, you raised her "
            "%(count)d time out of %(of)d.",
            "When you held the Old Maid and raised a card, you raised her "
            "%(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "raises-safe": Habit(
        "raise",
        _unmarked,
        _FAINT,
        lambda seen, of: Plural(
            "When you held the Old Maid and raised a card, you raised a different one "
            "%(count)d time out of %(of)d.",
            "When you held the Old Maid and raised a card, you raised a different one "
            "%(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "hides-first": Habit(
        "hide",
        _first,
        _SCARCE,
        lambda seen, of: Plural(
            "The Old Maid was the first card in your fan %(count)d time out of %(of)d.",
            "The Old Maid was the first card in your fan %(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "hides-last": Habit(
        "hide",
        _last,
        _SCARCE,
        lambda seen, of: Plural(
            "The Old Maid was the last card in your fan %(count)d time out of %(of)d.",
            "The Old Maid was the last card in your fan %(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "hides-middle": Habit(
        "hide",
        _middle,
        _SCARCE,
        lambda seen, of: Plural(
            "The Old Maid was the middle card of your fan %(count)d time out of %(of)d.",
            "The Old Maid was the middle card of your fan %(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
    "hides-at-an-end": Habit(
        "hide",
        _ends,
        _SCARCE,
        lambda seen, of: Plural(
            "The Old Maid was at one end of your fan %(count)d time out of %(of)d.",
            "The Old Maid was at one end of your fan %(count)d times out of %(of)d.",
            count=seen,
            of=of,
        ),
    ),
}
