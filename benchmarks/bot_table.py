"""A table of bots and scripted players, playing bluff matches on the engine alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Protocol

from games.engine import bots
from games.engine.bots.characters import CHARACTERS
from games.engine.bots.duellist import Habits
from games.engine.chance import SEED_BYTES
from games.engine.match import MatchState, Offer
from games.engine.rulesets import RULESETS
from games.engine.view import SeatView, view

WHO = tuple("abcdefgh")


class Player(Protocol):
    def observe(self, seen: SeatView) -> None: ...
    def offer(self, seen: SeatView, chance: Random) -> Offer: ...
    def pick(self, seen: SeatView, chance: Random) -> int: ...


@dataclass
class Bot:
    slug: str = "marlowe"
    memory: bots.Memory = field(default_factory=bots.Memory)
    who: Sequence[str] = WHO
    habits: Habits | None = None

    def observe(self, seen: SeatView) -> None:
        self.memory = bots.observe(CHARACTERS[self.slug], self.memory, seen, self.who, self.habits)

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        return bots.choose_offer(
            CHARACTERS[self.slug], self.memory, seen, self.who, chance, self.habits
        )

    def pick(self, seen: SeatView, chance: Random) -> int:
        return bots.choose_path(
            CHARACTERS[self.slug], self.memory, seen, self.who, chance, self.habits
        )[-1]


def play(players: Sequence[Player], chance: Random, rules: str = "standard") -> MatchState:
    match = MatchState.start(
        RULESETS[rules], len(players), chance.randbytes(SEED_BYTES), bluff=True
    )
    while True:
        views = [view(match, seat) for seat in range(len(players))]
        for player, seen in zip(players, views, strict=True):
            player.observe(seen)
        if match.result:
            return match
        seat = match.actor
        if match.step == "offer":
            match = match.make_offer(seat, *players[seat].offer(views[seat], chance))
        else:
            match = match.draw(seat, players[seat].pick(views[seat], chance))


def losses(
    players: Sequence[Player], matches: int, chance: Random, rules: str = "standard"
) -> Iterator[bool]:
    """Whether the first player lost, for each of a run of rematches."""
    for _ in range(matches):
        result = play(players, chance, rules).result
        yield result is not None and result.loser == 0
