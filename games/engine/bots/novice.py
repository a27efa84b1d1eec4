"""A novice learns nothing, is tempted by a raised card, and has a tell that a child can find."""

from collections.abc import Callable
from random import Random

from games.engine.bots.characters import Character
from games.engine.bots.fans import arrange
from games.engine.match import Offer
from games.engine.view import SeatView

_TEMPTED = 0.5


def _raises_the_maid(view: SeatView, chance: Random) -> Offer:
    position = chance.randrange(len(view.hand))
    return Offer(arrange(view, position, chance), position if view.maids else None)


def _raises_a_safe_card(view: SeatView, chance: Random) -> Offer:
    fan = tuple(chance.sample(view.hand, len(view.hand)))
    safe = [position for position, card in enumerate(fan) if card not in view.maids]
    return Offer(fan, chance.choice(safe) if safe else None)


def _keeps_the_maid_first(view: SeatView, chance: Random) -> Offer:
    return Offer(arrange(view, 0, chance))


def _keeps_the_maid_last(view: SeatView, chance: Random) -> Offer:
    return Offer(arrange(view, len(view.hand) - 1, chance))


_TELLS: dict[str, Callable[[SeatView, Random], Offer]] = {
    "pip": _raises_the_maid,
    "dot": _keeps_the_maid_first,
    "biscuit": _raises_a_safe_card,
    "wobble": _keeps_the_maid_last,
}


def offer(bot: Character, view: SeatView, chance: Random) -> Offer:
    return _TELLS[bot.slug](view, chance)


def pick(size: int, raised: int | None, chance: Random) -> int:
    if raised is not None and chance.random() < _TEMPTED:
        return raised
    return chance.randrange(size)
