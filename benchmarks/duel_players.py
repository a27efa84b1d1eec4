"""Stand-ins for a person in a duel. They know nothing of the opponents' patterns or pools.

A learner has its own list of guesses, and sees what a person does: its seat's views, and after
each match the fans in which the opponent held the Old Maid.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations
from random import Random
from typing import NamedTuple

from benchmarks.bot_opponents import Careless
from games.engine.match import Offer
from games.engine.view import SeatView

FixedHabit = Callable[[int, int | None], int | None]
"""From the size of a fan and its raised position, to the position favoured."""

FIXED_HABITS: dict[str, FixedHabit] = {
    "first": lambda size, raised: 0,
    "last": lambda size, raised: size - 1,
    "middle": lambda size, raised: size // 2,
    "raised": lambda size, raised: raised,
}


class Sight(NamedTuple):
    """A face-down fan."""

    size: int
    raised: int | None
    odd_turn: bool
    last_taken: float | None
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
_GUESSES = _SIMPLE + _COMPOUND


@cache
def _lifts(fan: Sight) -> tuple[tuple[float, ...], ...]:
    """For each position and each guess, the position's chance as a multiple of an even share."""
    favoured = [
        {place for place in guess(fan) if 0 <= place < fan.size} or range(fan.size)
        for guess in _GUESSES
    ]
    return tuple(
        tuple(fan.size / len(places) if position in places else 0 for places in favoured)
        for position in range(fan.size)
    )


class Weighing:
    """Weighs every guess, simple or compound, by Bayes' rule, allowing for lapses."""

    KEPT = 0.85
    COMPOUND_WEIGHT = 0.1

    def __init__(self) -> None:
        self.weights = [1.0] * len(_SIMPLE) + [self.COMPOUND_WEIGHT] * len(_COMPOUND)

    def note(self, fan: Sight, position: int) -> None:
        self.weights = [
            weight * (self.KEPT * lift + 1 - self.KEPT)
            for weight, lift in zip(self.weights, _lifts(fan)[position], strict=True)
        ]

    def odds(self, fan: Sight) -> list[float]:
        return [sum(map(float.__mul__, self.weights, lifts)) for lifts in _lifts(fan)]


class Tallying:
    """Trusts the one simple guess that has most often beaten chance."""

    def __init__(self) -> None:
        self.scores = [0.0] * len(_SIMPLE)

    def note(self, fan: Sight, position: int) -> None:
        for number, lift in enumerate(_lifts(fan)[position][: len(_SIMPLE)]):
            # A lift is the reciprocal of the chance of being right by luck.
            luck = 1 / max(lifts[number] for lifts in _lifts(fan))
            self.scores[number] += bool(lift) - luck

    def odds(self, fan: Sight) -> list[float]:
        best = self.scores.index(max(self.scores))
        return [lifts[best] for lifts in _lifts(fan)]


class Person(Careless):
    """Offers and picks at random."""

    def see_fan(self, move: int, maid_at: int) -> None:
        """After a match, be shown where the Old Maid was in the fan of one of its moves."""


@dataclass
class Learner(Person):
    """Draws where the Old Maid seems least likely, and puts her where the opponent may reach."""

    reasoning: type[Weighing | Tallying] = Weighing
    fans: dict[int, Sight] = field(default_factory=dict)
    """This match's, from both seats, by move."""

    def __post_init__(self) -> None:
        self.tell, self.weakness = self.reasoning(), self.reasoning()

    def observe(self, seen: SeatView) -> None:
        if seen.move == 0:
            self.fans.clear()
        elif seen.move not in self.fans and seen.log[-1].source == seen.seat:
            self.weakness.note(self.fans[seen.move - 1], seen.log[-1].position)
        if seen.turn:
            self.fans[seen.move] = self._sight(seen)

    def see_fan(self, move: int, maid_at: int) -> None:
        self.tell.note(self.fans[move], maid_at)

    def pick(self, seen: SeatView, chance: Random) -> int:
        odds = self.tell.odds(self.fans[seen.move])
        return chance.choice([place for place, each in enumerate(odds) if each == min(odds)])

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        if not seen.maids:
            # There is nothing to lose, so see what the opponent makes of a raised card.
            return Offer(seen.hand, chance.choice([None, *range(len(seen.hand))]))
        fan = self.fans[seen.move]
        traps = {
            (raised, place): odds
            for raised in (None, *range(fan.size))
            for place, odds in enumerate(self.weakness.odds(fan._replace(raised=raised)))
            if self.would_lay(fan.size, raised, place)
        }
        best = max(traps.values())
        raised, place = chance.choice([trap for trap, odds in traps.items() if odds == best])
        cards = [card for card in seen.hand if card not in seen.maids]
        cards.insert(place, seen.maids[0])
        return Offer(tuple(cards), raised)

    def would_lay(self, size: int, raised: int | None, maid_at: int) -> bool:
        return True

    def _sight(self, seen: SeatView) -> Sight:
        assert seen.turn
        last_taken = None
        if earlier := self.fans.get(seen.move - 2):
            last_taken = seen.log[-2].position / (earlier.size - 1)
        size = seen.counts[seen.turn.source]
        return Sight(size, seen.turn.raised, seen.move // 2 % 2 == 1, last_taken)


@dataclass
class HidesAlike(Learner):
    """Always hides the Old Maid in one way, and does the best that it can within that."""

    habit: FixedHabit = field(kw_only=True)

    def would_lay(self, size: int, raised: int | None, maid_at: int) -> bool:
        return maid_at == self.habit(size, raised)


@dataclass
class PicksAlike(Learner):
    """Always picks in one way, where that names a card."""

    habit: FixedHabit = field(kw_only=True)

    def pick(self, seen: SeatView, chance: Random) -> int:
        fan = self.fans[seen.move]
        place = self.habit(fan.size, fan.raised)
        return super().pick(seen, chance) if place is None else place


class OffersAtRandom(Learner):
    """Reads the tell, and makes nothing of the weakness."""

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        return Person.offer(self, seen, chance)


@dataclass
class Lazy(Person):
    """Learns nothing, and always picks in one way, where that names a card."""

    habit: FixedHabit

    def pick(self, seen: SeatView, chance: Random) -> int:
        assert seen.turn
        place = self.habit(seen.counts[seen.turn.source], seen.turn.raised)
        return super().pick(seen, chance) if place is None else place
