"""What the game does when the accounts app announces a change to a player."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts import signals
from accounts.models import Player
from games.services import players


@receiver(signals.player_changed)
def show_new_name(player: Player, **kwargs: Any) -> None:
    players.refresh(player)


@receiver(signals.guest_merged)
def hand_over_seats_and_matches(guest: Player, player: Player, **kwargs: Any) -> None:
    players.merge(guest, player)


@receiver(signals.signed_out)
def close_sockets(player: Player, browser: str | None, **kwargs: Any) -> None:
    players.sign_out(player, browser)


@receiver(signals.player_banned)
def put_out_of_rooms(player: Player, **kwargs: Any) -> None:
    players.expel(player)


@receiver(pre_delete, sender=Player)
def remove_name_from_rooms(instance: Player, **kwargs: Any) -> None:
    players.forget(instance)
