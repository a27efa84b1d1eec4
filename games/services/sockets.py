"""Sockets coming and going. Each is a Connection row, which the table is brought into line with."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from accounts import identity
from core import sql
from games import limits
from games.engine.refusal import Refusal
from games.models import Connection
from games.services import store
from games.services.news import News, Snapshot, announce
from games.table import flow, guards
from games.table.events import Transition, as_transition
from games.table.presence import Socket, with_sockets
from games.table.state import Moment, Table


@dataclass(frozen=True, slots=True)
class Visit:
    socket: str
    code: str
    session_key: str | None
    address: str
    may_watch: bool = False
    """Set once its address is known not to be guessing at codes."""


def arrive(visit: Visit, node: str) -> tuple[Snapshot, News]:
    """Raises Refusal or LimitReached, before anything is written.

    Call it in `players_fixed`. The session is read here, with the row that it seats, so that a
    sign-out comes either before the one or after the other.
    """
    room = store.load(visit.code, lock=True)
    player, browser = identity.browser_with(visit.session_key)
    _require_room_for(visit, player, room.table)
    # The process may have let its lease lapse.
    sql.write(
        "INSERT INTO games_node (id, seen_at) VALUES (%s, %s) ON CONFLICT DO NOTHING",
        node,
        timezone.now(),
    )
    sql.write(
        "INSERT INTO games_connection (id, node_id, room_id, player_id, browser, address)"
        " VALUES (%s, %s, %s, %s, %s, %s)",
        *(visit.socket, node, visit.code, player, browser, visit.address),
    )
    return commit(room)


def depart(code: str, *socket_ids: str) -> tuple[Snapshot, News]:
    room = store.load(code, lock=True)
    for socket in socket_ids:
        sql.write("DELETE FROM games_connection WHERE id = %s", socket)
    return commit(room)


def commit(locked: Snapshot, action: flow.Action = flow.no_change) -> tuple[Snapshot, News]:
    """Apply `action`, and give each seat its player's sockets, whether or not the seat is new.

    The room must be locked, or a socket that closes meanwhile would stay online for good.
    """
    in_room = "SELECT id, player_id, node_id FROM games_connection WHERE room_id = %s"
    sockets = [Socket(*row) for row in sql.rows(in_room, locked.code)]

    def observe(table: Table, moment: Moment) -> Table:
        return with_sockets(table, sockets, moment.now)

    def act(table: Table, moment: Moment) -> Transition:
        table, events = as_transition(action(table, moment))
        return Transition(observe(table, moment), events)

    return store.commit(locked.code, act, locked, presence=observe)


def dismiss(sockets: QuerySet[Connection]) -> None:
    """Take their seats from these sockets at once, and have their processes close them."""
    for code in rooms_of(sockets):
        with suppress(Refusal):
            room = store.load(code, lock=True)
            dismissed = tuple(sockets.filter(room=code).values_list("id", flat=True))
            Connection.objects.filter(id__in=dismissed).update(player=None)
            _, news = commit(room)
            announce(news.but(nodes=room.table.nodes, dismissed=dismissed))


def rooms_of(sockets: QuerySet[Connection]) -> list[str]:
    # Rooms are always locked in the order of their codes, so that two lockers cannot deadlock.
    return sorted(set(sockets.values_list("room", flat=True)))


def _require_room_for(visit: Visit, player: int | None, table: Table) -> None:
    limits.SOCKETS_PER_ADDRESS.require_room(partial(_count, "address", visit.address))
    if player:
        limits.SOCKETS_PER_PLAYER.require_room(partial(_count, "player_id", player))
        if table.seat_of(player) or table.place_in_queue(player):
            return
    if not visit.may_watch:
        guards.seated(None)
    seated = [socket for seat in table.seats for socket in seat.sockets]
    watchers = Connection.objects.filter(room=visit.code).exclude(id__in=seated)
    limits.WATCHERS_PER_ROOM.require_room(watchers.count)


def _count(column: str, value: object) -> int:
    return int(sql.rows(f"SELECT COUNT(*) FROM games_connection WHERE {column} = %s", value)[0][0])
