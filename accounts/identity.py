"""Which player a browser is.

A seat belongs to a Player and not to a session, because signing in replaces the session's key.
"""

from collections.abc import Collection, Sequence
from copy import copy
from hashlib import sha256
from typing import NamedTuple

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone

from accounts import browsers, devices, limits, players, time_zones
from accounts.errors import Banned, Gone
from accounts.locks import changing_players, players_fixed
from accounts.models import Player, User
from accounts.sessions import SessionStore
from accounts.signals import signed_out
from core import sql
from core.limits import Rate, address_of

GUEST_KEY = "guest"
BY_CODE_KEY = "by_code"
_SIGN_OUTS_KEY = "sign_outs"
_NOTED_KEY = "noted_on"
_DOUBLE_TAP_SECONDS = 10


class PlayerRequest(HttpRequest):
    """A request that has been through PlayerMiddleware."""

    player: Player | None


class Browser(NamedTuple):
    player: int | None
    """None for one who is banned, too."""
    id: str


NOBODY = Browser(None, "")


def find_player(session: SessionBase, user: User | AnonymousUser) -> Player | None:
    (player,) = _players_of([(session, user.pk)])
    if player and user.is_authenticated:
        # It spares a query. It is a copy, because a form may change the request's own.
        player.user = copy(user)
    return player


def guest_in(session: SessionBase) -> Player | None:
    (guest,) = _players_of([(session, None)])
    return guest if guest and speaks_for(session, guest) else None


def speaks_for(session: SessionBase, player: Player) -> bool:
    """Whether a session that names the player has not been signed out from another browser."""
    spared = session.get(browsers.SESSION_KEY) == player.spared_browser
    return spared or session.get(_SIGN_OUTS_KEY, 0) == player.sign_outs


def browsers_with(session_keys: Collection[str | None]) -> dict[str | None, Browser]:
    """By key, whom each session speaks for as it is stored now. It is for crowds of sockets."""
    sessions = {each.session_key: each for each in SessionStore.read_together(session_keys)}
    found = _players_of([(session, _user_in(session)) for session in sessions.values()])
    by_key = dict.fromkeys(session_keys, NOBODY)
    for (key, session), player in zip(sessions.items(), found, strict=True):
        allowed = player and not player.banned and speaks_for(session, player)
        browser = session.get(browsers.SESSION_KEY, "")
        by_key[key] = Browser(player.pk if player and allowed else None, browser)
    return by_key


def guest_mark(guest: Player) -> list[int]:
    """How a session names its guest. An id alone may be given out again in another database."""
    return [guest.pk, int(guest.created_at.timestamp())]


def ensure_player(
    request: PlayerRequest,
    name: str = "",
    unlike: Collection[str] = (),
    *,
    limit: Rate = limits.NEW_GUESTS,
) -> Player:
    """The caller's player, made now if need be. A guest takes `name`, if one is given.

    A new guest's avatar is none of those in `unlike`, and they count against `limit`.
    Every way to a seat leads through here. Raises Banned, Gone or LimitReached.
    """
    player = request.player
    if player is None and request.user.is_authenticated:
        player = players.of_account(request.user)
    elif player is None:
        devices.require_room_for_guest(browser := browsers.id_of(request))
        limit.spend(address_of(request))
        player = _new_guest(request, name, devices.with_faces_on(browser, unlike))
        go_on_as_guest(request, player)
    elif player.banned:
        raise Banned
    elif name and player.is_guest and player.name_to_store(name) != player.name:
        players.rename(player, name)
    request.player = player
    time_zones.follow_browser(request, player)
    note_visit(request, player)
    return player


@players_fixed()
def go_on_as_guest(request: PlayerRequest, guest: Player) -> None:
    """Saved before the guest takes a seat, which no browser could reach if the session has gone."""
    request.session[GUEST_KEY] = guest_mark(guest)
    _begin(request, guest)
    try:
        request.session.save()
    except UpdateError:
        raise Gone from None


@changing_players()
def sign_in(request: PlayerRequest, user: User) -> None:
    """The account's player takes over all that the browser's guest had. Raises Gone."""
    session = request.session
    account = User.objects.filter(pk=user.pk, password=user.password)
    if not account.exclude(player__banned=True).exists():
        # Deleted, banned or given a new password while the old one was being checked.
        for key in (auth.SESSION_KEY, auth.BACKEND_SESSION_KEY, auth.HASH_SESSION_KEY):
            session.pop(key, None)
        raise Gone
    player = players.join_account(user, guest_in(session), browser=browsers.id_of(request))
    session.pop(GUEST_KEY, None)
    _begin(request, player)


@changing_players()
def sign_out(request: PlayerRequest, user: User) -> None:
    if player := find_player(request.session, user):
        player.devices.filter(browser=browsers.id_of(request)).delete()
    end_session(request.session, player)


def end_session(session: SessionBase, player: Player | None) -> None:
    """In `changing_players`, so that a socket arrives in time to be closed, or with no session."""
    browser = session.get(browsers.SESSION_KEY, "")
    session.flush()
    if player:
        signed_out.send(Player, player=player, browser=browser)


def note_visit(request: PlayerRequest, player: Player) -> None:
    """Start the year again for the cookies, the device and the player, at most once a day."""
    if request.session.get(_NOTED_KEY) == timezone.localdate().isoformat():
        return
    with players_fixed():
        # Since it was read, it may have been deleted, signed up, or signed this browser out.
        if Player.objects.filter(
            pk=player.pk, user=player.user_id, sign_outs=player.sign_outs
        ).exists():
            _note(request, player)


def _begin(request: PlayerRequest, player: Player) -> None:
    request.player = player
    request.session[_SIGN_OUTS_KEY] = player.sign_outs
    _note(request, player)


def _note(request: HttpRequest, player: Player) -> None:
    today = timezone.localdate()
    # Signing out finds the browser's sockets by this id.
    request.session[browsers.SESSION_KEY] = browser = browsers.ensure_id(request)
    request.session[_NOTED_KEY] = today.isoformat()
    devices.note(browser, player, request.headers.get("User-Agent", ""))
    if player.last_seen_on != today:
        player.last_seen_on = today
        Player.objects.filter(pk=player.pk).update(last_seen_on=today)


def _players_of(sessions: Sequence[tuple[SessionBase, int | None]]) -> list[Player | None]:
    """For each session and its signed-in user's id: that account's player, or else its guest."""
    users = [user for _, user in sessions if user]
    marks = [None if user else session.get(GUEST_KEY) for session, user in sessions]
    guests = [mark[0] for mark in marks if mark]
    select = f"SELECT * FROM accounts_player WHERE id IN {sql.marks(guests)} OR user_id IN "
    found = Player.objects.raw(select + sql.marks(users), guests + users) if guests or users else ()
    known_as = {player.user_id or tuple(guest_mark(player)): player for player in found}
    return [
        known_as.get(user or tuple(mark or ()))
        for (_, user), mark in zip(sessions, marks, strict=True)
    ]


def _user_in(session: SessionBase) -> int | None:
    if auth.SESSION_KEY not in session:
        return None
    request = HttpRequest()
    request.session = session
    return auth.get_user(request).pk


def _new_guest(request: HttpRequest, name: str, unlike: Collection[str]) -> Player:
    """A first form that is sent twice has no session either time, but has the same CSRF secret."""
    guest = players.create_guest(name, unlike)
    if secret := request.META.get("CSRF_COOKIE"):
        key = f"first-form:{sha256(secret.encode()).hexdigest()}"
        own = guest.pk, browsers.ensure_id(request)
        first, browser = cache.get_or_set(key, own, _DOUBLE_TAP_SECONDS) or own
        if first != guest.pk and (
            twin := Player.objects.filter(pk=first, user=None, banned=False).first()
        ):
            guest.delete()
            browsers.give_id(request, browser)
            return twin
    return guest
