"""Stand-ins for a person in a duel.

Each sees what a person does: its seat's views, the faces that it points for, and afterwards the
fans in which the opponent held the Old Maid.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from benchmarks.bot_opponents import Careless
from benchmarks.duel_guesses import Seen, Sight, lifts
from benchmarks.duel_reasoning import Reasoning, Weighing
from games.engine.bots.duellist import FULL_FAN
from games.engine.match import Offer
from games.engine.view import SeatView
from games.table.duels import LIVES, Score

FixedHabit = Callable[[int, int | None], int | None]
"""From the size of a fan and its raised position, to the position favoured."""

FIXED_HABITS: dict[str, FixedHabit] = {
    "first": lambda size, raised: 0,
    "last": lambda size, raised: size - 1,
    "middle": lambda size, raised: size // 2,
    "raised": lambda size, raised: raised,
}
_ENOUGH_TO_CALL = 0.6
_ENOUGH_ON_THE_LAST_LIFE = 0.75
_SETTLED = 0.9
"""A learner points no more once it is this sure of where she is."""


@dataclass
class Person(Careless):
    """Offers, picks and accuses at random, and never points."""

    calls_with: tuple[int, ...] = field(default=(), kw_only=True)
    """It calls a showdown whenever it has one of these numbers of lives."""

    def meet(self, look_for: str | None) -> None:
        """Begin a duel."""

    def point(self, fan: Sight, seen: Seen, chance: Random, *, accusing: bool) -> int | None:
        return None

    def take(self, fan: Sight, seen: Seen, chance: Random) -> int:
        return chance.randrange(fan.size)

    def see_fan(self, fan: Sight, seen: Seen, maid_at: int, *, sure: bool = False) -> None:
        """Be shown where the Old Maid was."""

    def see_taken(self, fan: Sight, position: int) -> None:
        """Watch the opponent draw."""

    def lay(self, fan: Sight, seen: SeatView, chance: Random) -> Offer:
        return self.offer(seen, chance)

    def calls(self, score: Score) -> bool:
        return LIVES - score.lost in self.calls_with

    def accuse(self, fan: Sight, seen: Seen, chance: Random) -> int:
        return chance.randrange(fan.size)


@dataclass
class Learner(Person):
    """Draws where the Old Maid seems least likely, and puts her where the opponent may reach."""

    reasoning: type[Reasoning] = Weighing

    def meet(self, look_for: str | None) -> None:
        self.tell, self.weakness = self.reasoning(look_for), self.reasoning("place")
        self._points = look_for != "place"
        self._raised: int | None = None

    def point(self, fan: Sight, seen: Seen, chance: Random, *, accusing: bool) -> int | None:
        """At the card that it would choose, of those that are left."""
        odds = self.tell.odds(lifts(fan, seen))
        left = {place: each for place, each in enumerate(odds) if seen[place] is None}
        if not (self._points and left) or max(odds) > _SETTLED * sum(odds):
            return None
        return _any_at((max if accusing else min)(left.values()), left, chance)

    def take(self, fan: Sight, seen: Seen, chance: Random) -> int:
        odds = self.tell.odds(lifts(fan, seen))
        return _any_at(min(odds), dict(enumerate(odds)), chance)

    def see_fan(self, fan: Sight, seen: Seen, maid_at: int, *, sure: bool = False) -> None:
        self.tell.note(lifts(fan, seen), maid_at, sure=sure)
        if fan.size == FULL_FAN:
            self._raised = fan.raised

    def see_taken(self, fan: Sight, position: int) -> None:
        self.weakness.note(lifts(fan), position)

    def lay(self, fan: Sight, seen: SeatView, chance: Random) -> Offer:
        traps = {
            (raised, place): odds
            for raised in (None, *range(fan.size))
            for place, odds in enumerate(self.weakness.odds(lifts(fan._replace(raised=raised))))
            if self.would_lay(fan.size, raised, place)
        }
        best = max(traps.values())
        raised, place = chance.choice([trap for trap, odds in traps.items() if odds == best])
        cards = [card for card in seen.hand if card not in seen.maids]
        cards.insert(place, seen.maids[0])
        return Offer(tuple(cards), raised)

    def would_lay(self, size: int, raised: int | None, maid_at: int) -> bool:
        return True

    def calls(self, score: Score) -> bool:
        enough = _ENOUGH_TO_CALL if score.lost < LIVES - 1 else _ENOUGH_ON_THE_LAST_LIFE
        return self.tell.confidence(Sight(FULL_FAN, self._raised, odd_turn=False)) >= enough

    def accuse(self, fan: Sight, seen: Seen, chance: Random) -> int:
        odds = self.tell.odds(lifts(fan, seen))
        return _any_at(max(odds), dict(enumerate(odds)), chance)


def _any_at(value: float, odds: dict[int, float], chance: Random) -> int:
    return chance.choice([place for place, each in odds.items() if each == value])


@dataclass
class HidesAlike(Learner):
    """Always hides the Old Maid in one way, and does the best that it can within that."""

    habit: FixedHabit = field(kw_only=True)

    def would_lay(self, size: int, raised: int | None, maid_at: int) -> bool:
        return maid_at == self.habit(size, raised)


@dataclass
class Lazy(Person):
    """Learns nothing, and always takes and accuses in one way, where that names a card."""

    habit: FixedHabit

    def take(self, fan: Sight, seen: Seen, chance: Random) -> int:
        place = self.habit(fan.size, fan.raised)
        return chance.randrange(fan.size) if place is None else place

    accuse = take


class OffersAtRandom(Learner):
    """Reads the tell, and makes nothing of the weakness."""

    lay = Person.lay
