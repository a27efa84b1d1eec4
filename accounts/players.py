"""Every change to a player. Each is announced to the apps above, in the same transaction."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts import names
from accounts.models import Player, User
from accounts.signals import guest_merged, player_banned, player_changed

GUEST_LIFETIME = timedelta(days=365)
MOST_CLEARED_AT_ONCE = 200


def create_guest(name: str = "", unlike: Collection[str] = ()) -> Player:
    alias = name if names.avatar_for(name) else names.made_up_name(unlike)
    return Player.objects.create(
        name=name or alias,
        alias=alias,
        avatar=names.avatar_for(alias) or "",
        shares_username=bool(name) and User.objects.named(name).exists(),
    )


def create_for(user: User) -> Player:
    alias = names.made_up_name()
    return Player.objects.create(user=user, alias=alias, avatar=names.avatar_for(alias) or "")


def adopt(guest: Player, user: User) -> Player:
    """Make a guest the player of an account that has none yet."""
    change(guest, user=user, name="", name_key="", shares_username=False)
    return guest


@transaction.atomic
def merge(guest: Player, player: Player) -> None:
    guest_merged.send(Player, guest=guest, player=player)
    guest.delete()


@transaction.atomic
def change(player: Player, **values: object) -> None:
    for field, value in values.items():
        setattr(player, field, value)
    player.save(update_fields=list(values))
    player_changed.send(Player, player=player)


def rename(player: Player, name: str) -> None:
    if player.user:
        player.user.username = name
        player.user.save(update_fields=["username"])
    else:
        taken = User.objects.named(name).exists()
        change(player, name=name, name_key=names.key_of(name), shares_username=taken)


@transaction.atomic
def ban(player: Player) -> None:
    player.banned = True
    player.save(update_fields=["banned"])
    player_banned.send(Player, player=player)


def unban(player: Player) -> None:
    change(player, banned=False)


def delete(player: Player) -> None:
    (player.user or player).delete()


def mark_namesakes(user: User) -> None:
    for guest in Player.objects.filter(
        user=None, name_key=user.username_key, shares_username=False
    ):
        change(guest, shares_username=True)


def unmark_former_namesakes() -> None:
    namesake = User.objects.filter(username_key=OuterRef("name_key"))
    for guest in Player.objects.filter(~Exists(namesake), shares_username=True):
        change(guest, shares_username=False)


def clear_out_guests() -> None:
    """Delete guests whose cookie has run out, each on its own so that no move waits for long."""
    gone = Player.objects.filter(user=None, last_seen_on__lt=timezone.localdate() - GUEST_LIFETIME)
    for pk in list(gone.values_list("pk", flat=True)[:MOST_CLEARED_AT_ONCE]):
        gone.filter(pk=pk).delete()
