"""The habits that a learner can think of. It knows nothing of the opponents' patterns or pools."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from games.engine.bots.faces import LOOKS, Look

Seen = tuple[Look | None, ...]
"""The look over each card of a fan, where it has been pointed at."""
Lifts = tuple[tuple[float, ...], ...]
"""For each position and each guess, the position's chance as a multiple of an even share."""


class Sight(NamedTuple):
    """A face-down fan."""

    size: int
    raised: int | None
    odd_turn: bool
    last_taken: float | None = None
    """How far along the same player's last fan a card was taken, from 0 to 1."""


Guess = Callable[[Sight], Iterable[int]]
"""The positions that a supposed habit favours."""


def _from_left(steps: int) -> Guess:
    return lambda fan: [steps]


def _from_right(steps: int) -> Guess:
    return lambda fan: [fan.size - 1 - steps]


def _from_raised(*steps: int) -> Guess:
    return lambda fan: [] if fan.raised is None else [fan.raised + step for step in steps]


def _anywhere_but(guess: Guess) -> Guess:
    return lambda fan: set(range(fan.size)) - set(guess(fan))


def _middle(fan: Sight) -> list[int]:
    return [fan.size // 2]


def _ends(fan: Sight) -> list[int]:
    return [0, fan.size - 1]


def _furthest_from_raised(fan: Sight) -> Iterable[int]:
    if fan.raised is None:
        return []
    reach = max(fan.raised, fan.size - 1 - fan.raised)
    return _from_raised(-reach, reach)(fan)


def _as_last_time(fan: Sight) -> list[int]:
    return [] if fan.last_taken is None else [round(fan.last_taken * (fan.size - 1))]


def _across_from(guess: Guess) -> Guess:
    return lambda fan: [fan.size - 1 - place for place in guess(fan)]


def _either(case: Callable[[Sight], bool], then: Guess, otherwise: Guess) -> Guess:
    return lambda fan: (then if case(fan) else otherwise)(fan)


_OBVIOUS: tuple[Guess, ...] = (
    _from_left(0),
    _from_right(0),
    _middle,
    _ends,
    _from_raised(0),
    _anywhere_but(_from_raised(0)),
)
_SIMPLE: tuple[Guess, ...] = (
    *_OBVIOUS,
    *(count(steps) for count in (_from_left, _from_right) for steps in (1, 2)),
    *(_from_raised(*steps) for steps in ((-1,), (1,), (-1, 1), (-2, 2))),
    _anywhere_but(_ends),
    lambda fan: range(fan.size // 2),
    lambda fan: range((fan.size + 1) // 2, fan.size),
    _furthest_from_raised,
    _across_from(_from_raised(0)),
    _as_last_time,
    _across_from(_as_last_time),
)
_CASES: tuple[Callable[[Sight], bool], ...] = (
    lambda fan: fan.size <= 3,
    lambda fan: fan.raised is None,
    lambda fan: fan.odd_turn,
)
_COMPOUND = tuple(_either(case, *pair) for case in _CASES for pair in permutations(_OBVIOUS, 2))


FaceGuess = Callable[[Look, int], bool]
"""Whether a look may show over a card that is so far to the right of her."""


def _only_at(sign: Look, *distances: int) -> FaceGuess:
    return lambda look, distance: (look == sign) == (distance in distances)


def _glancing(before: Look, after: Look) -> FaceGuess:
    def fits(look: Look, distance: int) -> bool:
        expected = (before, None, after)[(distance > 0) - (distance < 0) + 1]
        return look == expected or (look not in (before, after) and abs(distance) != 1)

    return fits


_FACES = (
    *(_only_at(look, *distances) for look in LOOKS for distances in ((0,), (-1, 1))),
    _glancing("right", "left"),
    _glancing("left", "right"),
)
SIMPLE, COMPOUND, FACES = len(_SIMPLE), len(_COMPOUND), len(_FACES)
"""How many guesses there are of each sort, in the order of `lifts`."""


def lifts(fan: Sight, seen: Seen = ()) -> Lifts:
    by_face = _face_lifts(seen or (None,) * fan.size)
    return tuple(map(tuple.__add__, _place_lifts(fan), by_face))


@lru_cache(maxsize=4096)
def _place_lifts(fan: Sight) -> Lifts:
    cards = set(range(fan.size))
    return _as_lifts(fan.size, [cards & set(guess(fan)) for guess in _SIMPLE + _COMPOUND])


@lru_cache(maxsize=65536)
def _face_lifts(seen: Seen) -> Lifts:
    answers = [(index, look) for index, look in enumerate(seen) if look]
    favoured = [
        {her for her in range(len(seen)) if all(fits(look, index - her) for index, look in answers)}
        for fits in _FACES
    ]
    return _as_lifts(len(seen), favoured, if_none=0)


def _as_lifts(size: int, favoured: list[set[int]], if_none: float = 1) -> Lifts:
    def lift(position: int, places: Collection[int]) -> float:
        return size / len(places) * (position in places) if places else if_none

    return tuple(tuple(lift(position, places) for places in favoured) for position in range(size))
