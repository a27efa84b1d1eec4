"""A sharp bot plays on an opponent's habits, and at random where it has found none."""

from random import Random

from games.engine.bots.belief import Belief
from games.engine.bots.fans import arrange
from games.engine.bots.memory import Opponent, visible_fan
from games.engine.match import Offer
from games.engine.view import SeatView

_RAISES = 0.8
"""How often it raises a card with no trick in mind, to see what the drawer makes of it."""
_DOUBT = 0.08
"""A trick makes the bot readable, so it tries none while "no habit" is likelier than this."""
_AS_GOOD = 0.04
"""Choices whose odds are this close to the best are taken in turn, by chance."""


def offer(drawer: Opponent, view: SeatView, chance: Random) -> Offer:
    """The raised position is chosen alike with the Old Maid and without, so it tells nothing."""
    if laid := trap(drawer, view, chance):
        return laid
    size = len(view.hand)
    raised = chance.randrange(size) if chance.random() < _RAISES else None
    return Offer(arrange(view, chance.randrange(size), chance), raised)


def trap(drawer: Opponent, view: SeatView, chance: Random) -> Offer | None:
    """The offer that best suits the drawer's habit, if it seems to have one."""
    belief = Belief.from_notes(drawer.picks)
    if belief.no_habit > _DOUBT:
        return None
    fan = visible_fan(view)
    traps = {
        (raised, position): odds
        for raised in (None, *range(fan.size))
        for position, odds in enumerate(belief.odds(fan._replace(raised=raised)))
    }
    enough = max(traps.values()) * (1 - _AS_GOOD)
    raised, position = chance.choice([each for each, odds in traps.items() if odds >= enough])
    return Offer(arrange(view, position, chance), raised)


def pick(source: Opponent, view: SeatView, chance: Random) -> int:
    """The position least likely to be the Old Maid."""
    odds = Belief.from_notes(source.fans).odds(visible_fan(view))
    enough = min(odds) + _AS_GOOD
    return chance.choice([position for position, each in enumerate(odds) if each <= enough])
