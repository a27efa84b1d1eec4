"""Changes who is playing in a browser. Its guests stay on it, and an account is signed out."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.contrib import auth
from django.middleware.csrf import rotate_token
from django.utils import timezone

from accounts import browsers, devices, identity, limits, made_up_names, players
from accounts.errors import Banned, Gone
from accounts.identity import PlayerRequest
from accounts.locks import changing_players
from accounts.models import Device, Player
from accounts.names import key_of
from core.limits import Rate, address_of

_SENT_AGAIN_WITHIN = timedelta(minutes=1)
_DOUBLE_OF = "double_of"


class Original(NamedTuple):
    """The guest whom someone at a door says that they are."""

    player: int | None
    name: str
    avatar: str
    known_as: Collection[int | None] = ()
    """Other guests whom the door knows to be the same person."""


def kept_guests(request: PlayerRequest) -> list[Player]:
    """Those on this browser who are not playing just now."""
    guests = (device.player for device in devices.guests_on(browsers.id_of(request)))
    return [guest for guest in guests if guest != request.player]


@changing_players()
def go_back_to(request: PlayerRequest, guest: Player) -> None:
    """Raises Gone unless they are a guest on this browser, and Banned."""
    if not (device := devices.guests_on(browsers.id_of(request)).filter(player=guest).first()):
        raise Gone
    if device.player.banned:
        raise Banned
    if guest != request.player:
        set_aside(request)
        identity.go_on_as_guest(request, device.player)


@changing_players()
def go_on_as_nobody(request: PlayerRequest) -> None:
    """The next form that needs a player makes a new one. Raises Banned."""
    if request.player and request.player.is_guest and request.player.banned:
        # Or else a ban would be undone by one tap.
        raise Banned
    set_aside(request)


def go_on_as_double(
    request: PlayerRequest, original: Original, *, limit: Rate = limits.NEW_GUESTS
) -> Player:
    """As a guest with the original's name and face, who is new unless `double_on` finds one.

    It is how someone asks for a seat on a borrowed device. Raises Banned or LimitReached.
    """
    if request.player and request.player.banned:
        raise Banned
    double = _become_double(request, original, limit)
    # The door forgets a request that is declined or lapses, and they may well ask again.
    request.session[_DOUBLE_OF] = original.player
    return double


def _become_double(request: PlayerRequest, original: Original, limit: Rate) -> Player:
    name, unlike = original.name, made_up_names.all_avatars_but(original.avatar)
    if not double_on(request, original):
        if not (request.player or request.user.is_authenticated):
            return identity.ensure_player(request, name, unlike, limit=limit)
        devices.require_room_for_guest(browsers.id_of(request))
        limit.spend(address_of(request))
    with changing_players():
        # Asked again, because the form may have been sent twice.
        if guest := double_on(request, original):
            go_back_to(request, guest)
        else:
            set_aside(request)
            identity.go_on_as_guest(request, guest := players.create_guest(name, unlike))
    return guest


@changing_players()
def take_off(request: PlayerRequest, device: Device) -> None:
    """The browser forgets them. Raises Banned."""
    if device.player == request.player:
        go_on_as_nobody(request)
    Device.objects.filter(pk=device.pk).delete()


def set_aside(request: PlayerRequest) -> None:
    """End the session, with its sockets, its open forms and its code for another device."""
    devices.accounts_on(browsers.ensure_id(request)).delete()
    if request.user.is_authenticated:
        auth.logout(request)
    else:
        identity.end_session(request.session, request.player)
    request.player = None
    rotate_token(request)


def double_on(request: PlayerRequest, original: Original) -> Player | None:
    """A guest here with the original's name and face, who is just made or known to be them.

    Looks alone prove nothing: a class may have two Bens with the same animal.
    """
    known = set(original.known_as)
    if request.player and request.session.get(_DOUBLE_OF, 0) == original.player:
        known.add(request.player.pk)
    since, wanted = timezone.now() - _SENT_AGAIN_WITHIN, (key_of(original.name), original.avatar)
    guests = (device.player for device in devices.guests_on(browsers.id_of(request)))
    likely = (it for it in guests if it.pk in known or it.created_at > since)
    return next((it for it in likely if (key_of(it.own_name), it.avatar_symbol) == wanted), None)
