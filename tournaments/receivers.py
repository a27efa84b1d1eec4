from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts import signals
from accounts.models import Player
from tournaments.services import people


@receiver(signals.player_changed)
def show_change(player: Player, **kwargs: Any) -> None:
    people.refresh(player)


@receiver(signals.guest_merged)
def hand_over_entries(guest: Player, player: Player, **kwargs: Any) -> None:
    people.merge(guest, player)


@receiver(signals.name_overruled)
def replace_name(player: Player, old: str, new: str, **kwargs: Any) -> None:
    people.replace_name(player, old, new)


@receiver(signals.player_banned)
def put_out_of_tournaments(player: Player, **kwargs: Any) -> None:
    people.expel(player)


@receiver(pre_delete, sender=Player)
def remove_name_from_tournaments(instance: Player, **kwargs: Any) -> None:
    people.forget(instance)
