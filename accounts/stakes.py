"""What a guest would lose with their browser."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from accounts import devices
from accounts.models import Player
from core.registry import Registry

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Stake(NamedTuple):
    words: "StrOrPromise"
    """A plural, with a place named `count`."""
    count_for: Callable[[Player], int]
    much: int | None = None
    """So many are worth a warning. They are counted on home, so that must be cheap."""


STAKES = Registry[Stake]()


def of(player: Player) -> list[str]:
    """In the reader's language. Empty for someone with no history."""
    counted = ((stake.words, stake.count_for(player)) for stake in STAKES)
    return [words % {"count": count} for words, count in counted if count]


def to_tell_once(player: Player) -> list[str]:
    """Empty, but for the first time that a guest has much, and only one browser."""
    if not player.is_guest or player.told_of_stake or player.banned:
        return []
    if not any(stake.much and stake.count_for(player) >= stake.much for stake in STAKES):
        return []
    if devices.of(player).count() > 1:
        return []
    untold = Player.objects.filter(pk=player.pk, told_of_stake=False)
    return of(player) if untold.update(told_of_stake=True) else []
