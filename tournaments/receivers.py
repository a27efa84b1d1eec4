from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import browsers, signals
from accounts.locks import changing_players
from accounts.models import Player
from games.models import Connection
from games.services import sockets
from tournaments.services import arrivals, people


@receiver(signals.player_changed)
def show_change(player: Player, **kwargs: Any) -> None:
    people.refresh(player)


@receiver(signals.guest_merged)
def hand_over_entries(guest: Player, player: Player, **kwargs: Any) -> None:
    people.merge(guest, player)


@receiver(user_logged_in)
@changing_players()
def reload_open_pages(request: HttpRequest, **kwargs: Any) -> None:
    """Signing in replaces the CSRF token that their forms hold."""
    if browser := browsers.id_of(request):
        sockets.dismiss(Connection.objects.filter(kind=arrivals.KIND, browser=browser))


@receiver(signals.name_overruled)
def replace_name(player: Player, old: str, new: str, **kwargs: Any) -> None:
    people.replace_name(player, old, new)


@receiver(signals.player_banned)
def put_out_of_tournaments(player: Player, **kwargs: Any) -> None:
    people.expel(player)


@receiver(pre_delete, sender=Player)
def remove_name_from_tournaments(instance: Player, **kwargs: Any) -> None:
    people.forget(instance)
