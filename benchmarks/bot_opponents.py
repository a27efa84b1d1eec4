"""Scripted opponents for the sharp bot. Each has one habit, and is otherwise random.

They are written apart from the bot's own list of habits, and share no code with it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from random import Random

from benchmarks.bot_table import Player
from games.engine.match import Offer
from games.engine.view import SeatView

Place = Callable[[int], Iterable[int]]
"""From the size of a fan to the positions liked in it."""
Relate = Callable[[int, int], Iterable[int]]
"""The same, given one more position: the Old Maid's, or the raised card's."""


def _among(liked: Iterable[int], size: int, chance: Random) -> int:
    return chance.choice([place for place in liked if 0 <= place < size] or range(size))


class Careless:
    """No habit: shuffles, raises any card half the time, and takes any card."""

    def observe(self, seen: SeatView) -> None:
        pass

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        size = len(seen.hand)
        raised = chance.randrange(size) if chance.random() < 0.5 else None
        return Offer(tuple(chance.sample(seen.hand, size)), raised)

    def pick(self, seen: SeatView, chance: Random) -> int:
        assert seen.turn
        return chance.randrange(seen.counts[seen.turn.source])


@dataclass
class Hides(Careless):
    place: Place

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        fan, raised = super().offer(seen, chance)
        cards = [card for card in fan if card not in seen.maids]
        for maid in seen.maids:
            cards.insert(_among(self.place(len(fan)), len(fan), chance), maid)
        return Offer(tuple(cards), raised)


@dataclass
class Raises(Careless):
    relate: Relate
    only_when_holding: bool = False

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        fan, raised = super().offer(seen, chance)
        if not seen.maids:
            return Offer(fan, None if self.only_when_holding else chance.randrange(len(fan)))
        raised = _among(self.relate(len(fan), fan.index(seen.maids[0])), len(fan), chance)
        return Offer(fan, raised)


@dataclass
class Sorts(Careless):
    ranks: str

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        fan, raised = super().offer(seen, chance)
        return Offer(tuple(sorted(fan, key=lambda card: self.ranks.find(card[0]))), raised)


class AddsToTheEnd(Careless):
    """Leaves a card it has just drawn at the right-hand end."""

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        fan, raised = super().offer(seen, chance)
        newest = [draw.card for draw in seen.log[-1:]]
        return Offer(tuple(sorted(fan, key=lambda card: card in newest)), raised)


@dataclass
class Takes(Careless):
    place: Place

    def pick(self, seen: SeatView, chance: Random) -> int:
        assert seen.turn
        size = seen.counts[seen.turn.source]
        return _among(self.place(size), size, chance)


@dataclass
class Answers(Careless):
    """Picks by where the raised card is."""

    relate: Relate

    def pick(self, seen: SeatView, chance: Random) -> int:
        assert seen.turn
        size, raised = seen.counts[seen.turn.source], seen.turn.raised
        return _among(() if raised is None else self.relate(size, raised), size, chance)


class OnceBitten(Careless):
    """Takes the raised card until that stings, then shuns it until that stings, and so on."""

    trusting = True

    def observe(self, seen: SeatView) -> None:
        just_drew = seen.turn and seen.turn.step == "offer" and seen.log
        if just_drew and seen.log[-1].by == seen.seat and seen.log[-1].card in seen.maids:
            self.trusting = not self.trusting

    def pick(self, seen: SeatView, chance: Random) -> int:
        return Answers(same if self.trusting else other).pick(seen, chance)


class Lures(Careless):
    """Takes the raised card only when it holds the Old Maid itself, and so has nothing to fear."""

    def pick(self, seen: SeatView, chance: Random) -> int:
        return Answers(same if seen.maids else other).pick(seen, chance)


class Ambushes(Careless):
    """Puts the Old Maid at the end, or the middle, from which its last card was taken."""

    side = 0.0

    def observe(self, seen: SeatView) -> None:
        if seen.log and (draw := seen.log[-1]).source == seen.seat and seen.hand:
            self.side = draw.position / len(seen.hand)

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        return Hides(lambda size: [round(self.side * (size - 1))]).offer(seen, chance)


@dataclass
class Sometimes(Careless):
    habit: Player
    rate: float

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        return (self.habit if chance.random() < self.rate else Careless()).offer(seen, chance)

    def pick(self, seen: SeatView, chance: Random) -> int:
        return (self.habit if chance.random() < self.rate else Careless()).pick(seen, chance)


def same(size: int, position: int) -> list[int]:
    return [position]


def other(size: int, position: int) -> list[int]:
    return [place for place in range(size) if place != position]


def beside(size: int, position: int) -> list[int]:
    return [position - 1, position + 1]


Opponents = dict[str, Callable[[], Player]]

TARGETS: Opponents = {
    "raises the Old Maid": partial(Raises, same),
    "raises a safe card": partial(Raises, other),
    "keeps her first": partial(Hides, lambda size: [0]),
    "keeps her last": partial(Hides, lambda size: [size - 1]),
    "takes the raised card": partial(Answers, same),
}

LISTED: Opponents = {
    "raises her, and nothing else": partial(Raises, same, only_when_holding=True),
    "raises her neighbour": partial(Raises, beside),
    "keeps her at either end": partial(Hides, lambda size: [0, size - 1]),
    "keeps her in the middle": partial(Hides, lambda size: [size // 2]),
    "keeps her second": partial(Hides, lambda size: [1]),
    "keeps her second last": partial(Hides, lambda size: [size - 2]),
    "keeps her off the ends": partial(Hides, lambda size: range(1, size - 1)),
    "sorts its hand": partial(Sorts, "A23456789TJQK"),
    "leaves a new card last": AddsToTheEnd,
    "shuns the raised card": partial(Answers, other),
    "takes the raised card's neighbour": partial(Answers, beside),
    "takes the first card": partial(Takes, lambda size: [0]),
    "takes either end": partial(Takes, lambda size: [0, size - 1]),
    "takes the middle card": partial(Takes, lambda size: [size // 2]),
    "raises her 7 times in 10": lambda: Sometimes(Raises(same), 0.7),
    "takes the raised card 7 times in 10": lambda: Sometimes(Answers(same), 0.7),
}
"""Habits that the bot has a name for."""

UNLISTED: Opponents = {
    "keeps her a third of the way along": partial(Hides, lambda size: [size // 3]),
    "keeps her in the last two": partial(Hides, lambda size: [size - 2, size - 1]),
    "keeps her at an even position": partial(Hides, lambda size: range(1, size, 2)),
    "raises the card after her, wrapping": partial(Raises, lambda size, at: [(at + 1) % size]),
    "raises her mirror image": partial(Raises, lambda size, at: [size - 1 - at]),
    "sorts its hand, aces high, downwards": partial(Sorts, "AKQJT98765432"),
    "takes a third of the way along": partial(Takes, lambda size: [size // 3]),
    "takes one of the first two": partial(Takes, lambda size: [0, 1]),
    "takes the card after the raised, wrapping": partial(
        Answers, lambda size, at: [(at + 1) % size]
    ),
    "takes two along from the raised": partial(Answers, lambda size, at: [at - 2, at + 2]),
}
"""Habits that it must approximate with the ones it has."""

WILY: Opponents = {
    "plays at random": Careless,
    "changes its mind when stung": OnceBitten,
    "takes the raised card only when safe": Lures,
    "puts her where the bot last drew": Ambushes,
}
