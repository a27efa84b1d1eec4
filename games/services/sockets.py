"""Sockets coming and going. Each is a Connection row, which the table is brought into line with."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress

from django.db.models import QuerySet

from core import sql
from games.engine.refusal import Refusal
from games.models import Connection
from games.services import store
from games.services.news import Done, Snapshot, announce
from games.table import flow
from games.table.events import Transition, as_transition
from games.table.presence import Socket, with_sockets
from games.table.state import Moment, Table


def open_in(codes: Collection[str]) -> defaultdict[str, list[Socket]]:
    select = "SELECT room_id, id, player_id, node_id FROM games_connection WHERE room_id IN "
    by_room = defaultdict(list)
    for code, *socket in sql.rows(select + sql.marks(codes), *codes):
        by_room[code].append(Socket(*socket))
    return by_room


def depart(code: str, socket: str) -> Done:
    room = store.load(code, lock=True)
    sql.write("DELETE FROM games_connection WHERE id = %s", socket)
    return commit(room)


def commit(locked: Snapshot, action: flow.Action = flow.no_change) -> Done:
    """Apply `action`, and give each seat its player's sockets, whether or not the seat is new.

    The room must be locked, or a socket that closes meanwhile would stay online for good.
    """
    return commit_with(locked, open_in([locked.code])[locked.code], action)


def commit_with(
    locked: Snapshot, sockets: Sequence[Socket], action: flow.Action = flow.no_change
) -> Done:
    """As `commit`, for a caller who has read the room's sockets since locking it."""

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
