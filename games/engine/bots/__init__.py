"""Bots decide from a seat's view and their own memory, with chance that is not the seed's."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engine.bots.characters import Character
from games.engine.emotes import Emote
from games.engine.match import Offer
from games.engine.view import SeatView


@dataclass(frozen=True, slots=True)
class Memory:
    """What a bot has learnt at this table. It is stored as JSON with the room."""


def observe(bot: Character, memory: Memory, view: SeatView, who: Sequence[str]) -> Memory:
    """Take in the view after a deal, an offer, a draw or a forfeit.

    `who` gives each seat number an id that lasts across rematches.
    """
    return memory


def choose_offer(
    bot: Character, memory: Memory, view: SeatView, who: Sequence[str], chance: Random
) -> Offer:
    return Offer(tuple(chance.sample(view.hand, len(view.hand))))


def choose_path(
    bot: Character, memory: Memory, view: SeatView, who: Sequence[str], chance: Random
) -> tuple[int, ...]:
    """The positions that the bot's finger visits. It takes the card at the last."""
    assert view.turn is not None
    return (chance.randrange(view.counts[view.turn.source]),)


def choose_reaction(bot: Character, view: SeatView, chance: Random) -> Emote | None:
    """An emote in answer to the latest draw, if the bot has one."""
    return None
