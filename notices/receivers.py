"""What notices do when a table or a player changes."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import Player
from games.signals import TableChanged, saved_by_turns
from notices import planning, subscriptions


@receiver(saved_by_turns)
def write_notices(event: TableChanged, **kwargs: Any) -> None:
    planning.plan(event)


@receiver(signals.signed_out)
def end_pushes(
    player: Player, browser: str | None, sparing: str | None = None, **kwargs: Any
) -> None:
    others = subscriptions.pushes_of(player).exclude(browser=sparing or "")
    subscriptions.end(others if browser is None else others.filter(browser=browser))


@receiver(signals.guest_merged)
def hand_over_pushes(guest: Player, player: Player, **kwargs: Any) -> None:
    subscriptions.hand_over(guest, player)


@receiver(signals.player_banned)
def end_all_notices(player: Player, **kwargs: Any) -> None:
    subscriptions.end(player.subscriptions.all())


@receiver(signals.clearing_out)
def clear_out_subscriptions(**kwargs: Any) -> None:
    subscriptions.clear_out()
