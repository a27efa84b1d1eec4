"""Laying out a bot's own cards."""

from random import Random

from games.engine.cards import Cards
from games.engine.view import SeatView


def arrange(view: SeatView, maid_at: int, chance: Random) -> Cards:
    """The hand, shuffled but for the Old Maid, if the seat knows that it holds her."""
    fan = chance.sample(view.hand, len(view.hand))
    for maid in view.maids:
        fan.remove(maid)
        fan.insert(maid_at, maid)
    return tuple(fan)
