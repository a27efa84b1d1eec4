"""Bots decide from a seat's view and their own memory, with chance that is not the seed's."""

from collections.abc import Sequence
from random import Random

from games.engine.bots import duellist, manners, novice, sharp
from games.engine.bots.characters import Character
from games.engine.bots.duellist import Habits
from games.engine.bots.memory import Memory, remember
from games.engine.emotes import Emote
from games.engine.match import Offer
from games.engine.view import SeatView

__all__ = ["Character", "Memory", "choose_offer", "choose_path", "choose_reaction", "observe"]


def observe(
    bot: Character, memory: Memory, view: SeatView, who: Sequence[str], habits: Habits | None = None
) -> Memory:
    """Take in the view after a deal, an offer, a draw or a forfeit.

    `who` gives each seat number an id that lasts across rematches.
    """
    learns = habits.learns if habits else bot.level == "sharp"
    return remember(memory, view, who) if learns and view.bluff else memory


def choose_offer(
    bot: Character,
    memory: Memory,
    view: SeatView,
    who: Sequence[str],
    chance: Random,
    habits: Habits | None = None,
) -> Offer:
    assert view.turn is not None
    if habits:
        return duellist.offer(habits, memory.of(who[view.turn.mover]), view, chance)
    if bot.level == "novice":
        return novice.offer(bot, view, chance)
    return sharp.offer(memory.of(who[view.turn.mover]), view, chance)


def choose_path(
    bot: Character,
    memory: Memory,
    view: SeatView,
    who: Sequence[str],
    chance: Random,
    habits: Habits | None = None,
) -> tuple[int, ...]:
    """The one to four positions that the bot's finger visits. It takes the card at the last."""
    assert view.turn is not None
    size = view.counts[view.turn.source]
    if habits:
        target = duellist.pick(habits, memory.of(who[view.turn.source]), view, chance)
    elif bot.level == "novice":
        target = novice.pick(size, view.turn.raised, chance)
    elif view.bluff and view.rules.suspects and not view.maids:
        target = sharp.pick(memory.of(who[view.turn.source]), view, chance)
    else:
        target = chance.randrange(size)
    return manners.path_to(bot, target, size, chance)


def choose_reaction(bot: Character, view: SeatView, chance: Random) -> Emote | None:
    """An emote in answer to the latest draw, if the bot has one."""
    return manners.reaction(bot, view, chance)
