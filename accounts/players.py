"""Every change to a player. Each is announced to the apps above, in the same transaction."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from more_itertools import only

from accounts import devices, made_up_names, names
from accounts.errors import Banned, Gone
from accounts.locks import changing_players
from accounts.models import Player, User
from accounts.signals import (
    guest_merged,
    name_overruled,
    player_banned,
    player_changed,
    signed_out,
)
from core.prepared import prepared

GUEST_LIFETIME = timedelta(days=365)
MOST_CLEARED_AT_ONCE = 200


def current(player: Player) -> Player:
    """The player as stored now, which holds for as long as the caller's lock. Raises Gone."""
    if found := only(_stored(player.pk)):
        return found
    raise Gone


def admit(player: Player) -> Player:
    """The same, for one who is about to take a seat. Raises Banned too."""
    if (player := current(player)).banned:
        raise Banned
    return player


def create_guest(name: str = "", unlike: Collection[str] = ()) -> Player:
    """One who keeps the made-up name that a form suggested is stored by its key alone."""
    if alias := made_up_names.key_in(name):
        name = ""
    alias = alias or made_up_names.choose(unlike)
    return Player.objects.create(
        name=name,
        alias=alias,
        avatar=made_up_names.animal_in(alias),
        shares_username=bool(name) and _looks_like_a_username(name),
    )


@changing_players()
def of_account(user: User) -> Player:
    """The account's player, made now if it has none. Raises Gone."""
    if not User.objects.filter(pk=user.pk).exists():
        raise Gone
    alias = made_up_names.choose()
    made_up = {"alias": alias, "avatar": made_up_names.animal_in(alias)}
    return Player.objects.get_or_create(user=user, defaults=made_up)[0]


@changing_players()
def join_account(user: User, guest: Player | None, *, browser: str) -> Player:
    """The account's player, with all that the guest had, unless they are banned."""
    if guest is None or guest.banned:
        return of_account(user)
    if player := Player.objects.filter(user=user).first():
        merge(guest, player, sparing=browser)
        return player
    return adopt(guest, user, sparing=browser)


@changing_players()
def adopt(guest: Player, user: User, *, sparing: str | None = None) -> Player:
    """Make a guest the player of an account that has none yet, in the browser `sparing` alone."""
    devices.ask_others_for_password(guest, sparing=sparing)
    change(guest, user=user, name="", name_key="", shares_username=False)
    return guest


@changing_players()
def merge(guest: Player, player: Player, *, sparing: str | None = None) -> None:
    """Only the sockets of the browser `sparing` go on as `player`."""
    signed_out.send(Player, player=guest, browser=None, sparing=sparing)
    devices.hand_over(guest, player)
    guest_merged.send(Player, guest=guest, player=player)
    guest.delete()


@changing_players()
def change(player: Player, **values: object) -> None:
    for field, value in values.items():
        setattr(player, field, value)
    Player.objects.filter(pk=player.pk).update(**values)
    # The caller's copy may be behind in its other fields.
    player_changed.send(Player, player=current(player))


@changing_players()
def rename(player: Player, name: str) -> None:
    if player.user:
        player.user.username = name
        player.user.save(update_fields=["username"])
    elif current(player).is_guest:
        name = player.name_to_store(name)
        taken = _looks_like_a_username(name)
        change(player, name=name, name_key=names.key_of(name), shares_username=taken)


@changing_players()
def overrule_name(player: Player, old: str, new: str) -> None:
    """Replace the copies of a name that would outlast a `rename`, such as a tournament's entry."""
    name_overruled.send(Player, player=player, old=old, new=new)


@changing_players()
def ban(player: Player) -> None:
    player.banned = True
    Player.objects.filter(pk=player.pk).update(banned=True)
    player_banned.send(Player, player=player)


def unban(player: Player) -> None:
    change(player, banned=False)


@changing_players()
def delete(player: Player) -> None:
    """With its account, if it has one. A second call does nothing."""
    # Both are locked, so that no new row can come to point at either while it goes.
    if stored := Player.objects.select_for_update().filter(pk=player.pk).first():
        account = stored.user_id and User.objects.select_for_update().get(pk=stored.user_id)
        (account or stored).delete()


def _looks_like_a_username(name: str) -> bool:
    return User.objects.filter(username_key=names.key_of(name)).exists()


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
        with changing_players():
            gone.filter(pk=pk).delete()


@prepared
def _stored(pk: int) -> QuerySet[Player]:
    return Player.objects.select_related("user").filter(pk=pk)
