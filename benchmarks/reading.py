"""How often a player is told of a habit: `python -m benchmarks.reading`.

Seeded. Each player sits at a fresh table, with a sharp bot in every other seat.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from random import Random
from statistics import fmean

from benchmarks.bot_opponents import (
    Answers,
    Careless,
    Hides,
    Place,
    Raises,
    Takes,
    beside,
    other,
    same,
)
from benchmarks.bot_table import Bot, Player, play
from games.engine.cards import Card
from games.engine.match import Offer
from games.engine.reading import Reading, Tally
from games.engine.tells import HABITS
from games.engine.view import SeatView


@dataclass
class LeavesAlone(Careless):
    """No habit, and never arranges: offers the order that the page keeps for it."""

    order: list[Card] = field(default_factory=list)

    def observe(self, seen: SeatView) -> None:
        self.order = [card for card in self.order if card in seen.hand and not seen.result]

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        for card in seen.hand:
            if card not in self.order:
                self.order.insert(chance.randint(0, len(self.order)), card)
        return Offer(tuple(self.order), super().offer(seen, chance).raised)


@dataclass
class Drags(LeavesAlone):
    """Moves the Old Maid to her place if she is not there, and touches no other card."""

    place: Place = field(kw_only=True)

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        raised = super().offer(seen, chance).raised
        for maid in seen.maids:
            self.order.remove(maid)
            self.order.insert(chance.choice(list(self.place(len(seen.hand)))), maid)
        return Offer(tuple(self.order), raised)


class AlwaysRaises(LeavesAlone):
    """No habit, but the most chances to seem to have one."""

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        return Offer(super().offer(seen, chance).fan, chance.randrange(len(seen.hand)))


def first(size: int) -> list[int]:
    return [0]


def last(size: int) -> list[int]:
    return [size - 1]


def middle(size: int) -> list[int]:
    return [size // 2]


def ends(size: int) -> list[int]:
    return [0, size - 1]


Players = dict[str, Callable[[], Player]]
FIRM: Players = {
    "takes-raised": partial(Answers, same),
    "takes-first": partial(Takes, first),
    "takes-last": partial(Takes, last),
    "takes-middle": partial(Takes, middle),
    "takes-an-end": partial(Takes, ends),
    "takes-beside-raised": partial(Answers, beside),
    "takes-no-end": partial(Takes, lambda size: range(1, size - 1)),
    "shuns-raised": partial(Answers, other),
    "raises-maid": partial(Raises, same),
    "hides-first": partial(Hides, first),
    "hides-last": partial(Hides, last),
    "hides-middle": partial(Hides, middle),
    "hides-at-an-end": partial(Hides, ends),
    "hides-last, moving only her": partial(Drags, place=last),
    "hides-middle, moving only her": partial(Drags, place=middle),
    "raises-safe": partial(Raises, other),
}
"""Each name starts with the habit that should be found."""
RANDOM: Players = {
    "shuffles": Careless,
    "never arranges": LeavesAlone,
    "always raises": AlwaysRaises,
}
PLAYERS = FIRM | RANDOM
MATCHES = 6
LEAST_FOUND, MOST_ACCUSED = 0.8, 0.05
TOO_FAINT = ("raises-safe", 2)
"""Six two-seat matches hold too few offers to tell this habit from chance."""


def readings(player: Player, seats: int, chance: Random) -> Iterator[Reading | None]:
    """What the player is told after each match, without end."""
    table, tally = [player, *(Bot() for _ in range(seats - 1))], Tally()
    while True:
        tally = tally.after(play(table, chance), 0)
        yield tally.reading


def share_told(name: str, seats: int, players: int, matches: int) -> float:
    """Of such players, those told of their habit within `matches`, or of any if they have none."""
    make, chance = PLAYERS[name], Random(f"{name}:{seats}")
    habits = HABITS if name in RANDOM else [name.partition(",")[0]]
    evenings = (islice(readings(make(), seats, chance), matches) for _ in range(players))
    return fmean(any(told and told.habit in habits for told in each) for each in evenings)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(PLAYERS), help="of player; all by default")
    parser.add_argument("--players", type=int, default=100, help="of each kind, at each table")
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 4], choices=[2, 3, 4])
    parser.add_argument("--matches", type=int, default=MATCHES)
    options = parser.parse_args()
    if unknown := set(options.kinds) - set(PLAYERS):
        parser.error(f"{unknown.pop()!r} is not one of: {'; '.join(PLAYERS)}")
    missed = []
    for seats in options.seats:
        print(f"At {seats} seats, told within {options.matches} matches:")
        for name in options.kinds:
            share = share_told(name, seats, options.players, options.matches)
            print(f"  {name:32}{share:7.1%}", flush=True)
            met = share <= MOST_ACCUSED if name in RANDOM else share >= LEAST_FOUND
            if not met and options.matches == MATCHES:
                known = (name, seats) == TOO_FAINT
                print("    Off target" + (", as is known" if known else ""))
                missed.append(not known)
    return any(missed)


if __name__ == "__main__":
    sys.exit(main())
