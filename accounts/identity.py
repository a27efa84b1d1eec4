"""Which player a browser is.

A seat belongs to a Player and not to a session, because signing in replaces the session's key.
"""

import secrets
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

from accounts import limits, players, time_zones
from accounts.errors import Banned, Gone
from accounts.locks import changing_players
from accounts.models import Player, User
from accounts.sessions import SessionStore
from accounts.signals import signed_out
from core import sql
from core.limits import Rate, address_of

GUEST_KEY = "guest"
BROWSER_KEY = "browser"
_RENEWED_KEY = "renewed_on"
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


def browsers_with(session_keys: Collection[str | None]) -> dict[str | None, Browser]:
    """By key, whom each session speaks for as it is stored now. It is for crowds of sockets."""
    sessions = {each.session_key: each for each in SessionStore.read_together(session_keys)}
    found = _players_of([(session, _user_in(session)) for session in sessions.values()])
    browsers = dict.fromkeys(session_keys, NOBODY)
    for (key, session), player in zip(sessions.items(), found, strict=True):
        allowed = player.pk if player and not player.banned else None
        browsers[key] = Browser(allowed, session.get(BROWSER_KEY, ""))
    return browsers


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
        limit.spend(address_of(request))
        player = _new_guest(request, name, unlike)
        _keep_guest(request.session, player)
    elif player.banned:
        raise Banned
    elif name and player.is_guest and player.name_to_store(name) != player.name:
        players.rename(player, name)
    request.player = player
    time_zones.follow_browser(request, player)
    _remember(request.session, player)
    return player


@changing_players()
def sign_in(session: SessionBase, user: User) -> Player:
    """The account's player. It takes over all that this browser had as a guest. Raises Gone."""
    account = User.objects.filter(pk=user.pk, password=user.password)
    if not account.exclude(player__banned=True).exists():
        # Deleted, banned or given a new password while the old one was being checked.
        for key in (auth.SESSION_KEY, auth.BACKEND_SESSION_KEY, auth.HASH_SESSION_KEY):
            session.pop(key, None)
        raise Gone
    guest, player = _players_of([(session, None), (session, user.pk)])
    if guest and guest.banned:
        guest = None
    if player is None:
        player = players.adopt(guest, user) if guest else players.of_account(user)
    elif guest:
        players.merge(guest, player)
    session.pop(GUEST_KEY, None)
    _remember(session, player)
    return player


@changing_players()
def sign_out(session: SessionBase, user: User) -> None:
    player, browser = find_player(session, user), session.get(BROWSER_KEY, "")
    # In one transaction, so that a socket arrives either in time to be closed or with no session.
    session.flush()
    if player:
        signed_out.send(Player, player=player, browser=browser)


def note_visit(session: SessionBase, player: Player) -> None:
    """Start the cookie's year again, and the player's. It writes at most once a day."""
    today = timezone.localdate()
    if player.last_seen_on != today or session.get(_RENEWED_KEY) != today.isoformat():
        session[_RENEWED_KEY] = today.isoformat()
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
        if not cache.add(key, guest.pk, _DOUBLE_TAP_SECONDS) and (
            twin := Player.objects.filter(pk=cache.get(key), user=None, banned=False).first()
        ):
            guest.delete()
            return twin
    return guest


def _keep_guest(session: SessionBase, guest: Player) -> None:
    """Saved before the guest takes a seat, which no browser could reach if the session has gone."""
    session[GUEST_KEY] = guest_mark(guest)
    try:
        session.save()
    except UpdateError:
        raise Gone from None


def _remember(session: SessionBase, player: Player) -> None:
    # This id outlives the session's key. Signing out finds the browser's sockets by it.
    session.setdefault(BROWSER_KEY, secrets.token_hex(8))
    note_visit(session, player)
