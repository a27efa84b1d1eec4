"""Which player a browser is.

A seat belongs to a Player and not to a session, because signing in replaces the session's key.
"""

import secrets
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest

from accounts import limits, names
from accounts.models import Player, User
from accounts.signals import guest_merged, player_changed, signed_out

GUEST_KEY = "guest"
BROWSER_KEY = "browser"


class PlayerRequest(HttpRequest):
    """A request that has been through PlayerMiddleware."""

    player: Player | None


def find_player(session: SessionBase, user: User | AnonymousUser) -> Player | None:
    if user.is_authenticated:
        return Player.objects.select_related("user").filter(user=user).first()
    if guest := session.get(GUEST_KEY):
        return Player.objects.filter(pk=guest, user=None).first()
    return None


def ensure_player(request: PlayerRequest, name: str = "") -> Player:
    """The caller's player, made now if need be. A guest takes `name`, if one is given."""
    player = request.player
    if player is None:
        user = request.user if request.user.is_authenticated else None
        if user is None:
            limits.NEW_GUESTS.spend(limits.address_of(request))
        player = request.player = Player.objects.create(user=user, **_named(name))
        if user is None:
            request.session[GUEST_KEY] = player.pk
    elif name and player.is_guest and name != player.name:
        rename_guest(player, name)
    mark_browser(request.session)
    return player


@transaction.atomic
def sign_in(session: SessionBase, user: User) -> Player:
    """The account's player. It takes over all that this browser had as a guest."""
    # The locks make a form that was sent twice merge once.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    guests = Player.objects.select_for_update(no_key=True).filter(user=None)
    guest = guests.filter(pk=session.pop(GUEST_KEY, None)).first()
    player = Player.objects.filter(user=user).first()
    if player and guest:
        guest_merged.send(Player, guest=guest, player=player)
        guest.delete()
    elif guest:
        player = guest
        player.user, player.name, player.shares_username = user, "", False
        player.save(update_fields=["user", "name", "shares_username"])
        player_changed.send(Player, player=player)
    mark_browser(session)
    return player or Player.objects.create(user=user, **_named("") | {"name": ""})


def sign_out(session: SessionBase, user: User) -> None:
    if player := find_player(session, user):
        signed_out.send(Player, player=player, browser=session.get(BROWSER_KEY, ""))


def mark_browser(session: SessionBase) -> None:
    """Give the session an id that outlives its key, by which signing out finds its sockets."""
    session.setdefault(BROWSER_KEY, secrets.token_hex(8))


@transaction.atomic
def rename_guest(guest: Player, name: str) -> None:
    guest.name, guest.shares_username = name, _is_username(name)
    guest.save(update_fields=["name", "shares_username"])
    player_changed.send(Player, player=guest)


def _named(name: str) -> dict[str, Any]:
    alias = name if names.avatar_for(name) else names.made_up_name()
    return {
        "name": name or alias,
        "alias": alias,
        "avatar": names.avatar_for(alias),
        "shares_username": bool(name) and _is_username(name),
    }


def _is_username(name: str) -> bool:
    return User.objects.filter(username__iexact=User.normalize_username(name)).exists()
