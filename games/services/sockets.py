"""Sockets coming and going. Each is a Connection row, which the table is brought into line with."""

from contextlib import suppress
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from accounts import identity
from accounts.models import Player
from games import limits
from games.engine.refusal import Refusal
from games.models import Connection, Node
from games.services import store
from games.services.news import News, Snapshot, announce
from games.table import flow
from games.table.events import Transition, as_transition
from games.table.presence import Socket, with_sockets
from games.table.state import Moment, Table


@dataclass(frozen=True, slots=True)
class Visit:
    socket: str
    code: str
    session_key: str | None
    address: str
    wrong_codes: int
    """How many that address has tried lately."""


def arrive(visit: Visit, node: str) -> tuple[Snapshot, News]:
    """Raises Refusal or LimitReached, before anything is written.

    Call it in `players_fixed`. The session is read here, with the row that it seats, so that a
    sign-out comes either before the one or after the other.
    """
    room = store.load(visit.code, lock=True)
    player, browser = identity.browser_with(visit.session_key)
    _require_room_for(visit, player, room.table)
    # The process may have let its lease lapse.
    Node.objects.bulk_create([Node(node, seen_at=timezone.now())], ignore_conflicts=True)
    Connection.objects.create(
        id=visit.socket,
        node_id=node,
        room_id=visit.code,
        player=player,
        browser=browser,
        address=visit.address,
    )
    return commit(room)


def depart(code: str, sockets: QuerySet[Connection]) -> tuple[Snapshot, News]:
    room = store.load(code, lock=True)
    sockets.filter(room=code).delete()
    return commit(room)


def commit(locked: Snapshot, action: flow.Action = flow.no_change) -> tuple[Snapshot, News]:
    """Apply `action`, and give each seat its player's sockets, whether or not the seat is new.

    The room must be locked, or a socket that closes meanwhile would stay online for good.
    """
    rows = Connection.objects.filter(room=locked.code).values_list("id", "player", "node")
    sockets = [Socket(*row) for row in rows]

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


def _require_room_for(visit: Visit, player: Player | None, table: Table) -> None:
    sockets = Connection.objects
    limits.SOCKETS_PER_ADDRESS.require_room(sockets.filter(address=visit.address).count)
    if player:
        limits.SOCKETS_PER_PLAYER.require_room(sockets.filter(player=player).count)
    if not (player and (table.seat_of(player.pk) or table.place_in_queue(player.pk))):
        limits.WRONG_CODES.require_room(lambda: visit.wrong_codes)
        seated = [socket for seat in table.seats for socket in seat.sockets]
        limits.WATCHERS_PER_ROOM.require_room(
            sockets.filter(room=visit.code).exclude(id__in=seated).count
        )
