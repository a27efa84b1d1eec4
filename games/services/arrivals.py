"""Lets sockets into their rooms. A crowd shares each statement."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils import timezone

from accounts import identity
from core import sql
from core.limits import LimitReached
from games import limits
from games.engine.refusal import Refusal
from games.services import sockets, store
from games.services.news import Done
from games.table import guards
from games.table.presence import Socket
from games.table.state import Table


@dataclass(frozen=True, slots=True)
class Visit:
    socket: str
    code: str
    session_key: str | None
    address: str
    may_watch: bool = False
    """Set once its address is known not to be guessing at codes."""


def admit(node: str, visits: Sequence[Visit]) -> list[Done | Exception]:
    """For each visit, its room; or else a Refusal or LimitReached, with nothing written.

    Call it in `players_fixed`. A session is read here, with the row that it seats, so that a
    sign-out comes either before the one or after the other.
    """
    crowd = _Crowd(node, visits)
    refusals = [crowd.judge(visit) for visit in visits]
    done = crowd.store()
    judged = zip(visits, refusals, strict=True)
    return [refusal or sockets.tell_once(done, visit.code) for visit, refusal in judged]


class _Crowd:
    def __init__(self, node: str, visits: Sequence[Visit]) -> None:
        self._node, self._visits = node, visits
        self._rooms = store.lock_all({visit.code for visit in visits})
        self._sockets = sockets.open_in(self._rooms)
        self._browsers = identity.browsers_with({visit.session_key for visit in visits})
        self._admitted: list[Visit] = []

    def judge(self, visit: Visit) -> Exception | None:
        player = self._browsers[visit.session_key].player
        try:
            if visit.code not in self._rooms:
                # Missing or closed, and this says which.
                self._rooms[visit.code] = store.load(visit.code, lock=True)
            self._require_room_for(visit, player, self._rooms[visit.code].table)
        except (Refusal, LimitReached) as refusal:
            return refusal
        self._admitted.append(visit)
        self._sockets[visit.code].append(Socket(visit.socket, player, self._node))
        return None

    def store(self) -> dict[str, Done]:
        if not self._admitted:
            return {}
        # The process may have let its lease lapse.
        lease = "INSERT INTO games_node (id, seen_at) VALUES (%s, %s) ON CONFLICT DO NOTHING"
        sql.write(lease, self._node, timezone.now())
        sql.insert(
            "games_connection (id, node_id, room_id, address, player_id, browser)",
            [
                (it.socket, self._node, it.code, it.address, *self._browsers[it.session_key])
                for it in self._admitted
            ],
        )
        codes = {visit.code for visit in self._admitted}
        return sockets.show_presence([self._rooms[code] for code in codes], self._sockets)

    def _require_room_for(self, visit: Visit, player: int | None, table: Table) -> None:
        limits.SOCKETS_PER_ADDRESS.require_room(lambda: self._open_from(visit.address))
        if player:
            limits.SOCKETS_PER_PLAYER.require_room(lambda: self._open_for(player))
            if table.seat_of(player) or table.place_in_queue(player):
                return
        if not visit.may_watch:
            raise guards.not_seated()
        seated = {seat.holder for seat in table.seats if not seat.left} - {None}
        limits.WATCHERS_PER_ROOM.require_room(
            lambda: sum(socket.player not in seated for socket in self._sockets[visit.code])
        )

    def _open_from(self, address: str) -> int:
        return self._by_address[address] + sum(it.address == address for it in self._admitted)

    def _open_for(self, player: int) -> int:
        admitted = sum(self._browsers[it.session_key].player == player for it in self._admitted)
        return self._by_player[player] + admitted

    @cached_property
    def _by_address(self) -> Counter[object]:
        return _stored_sockets("address", {visit.address for visit in self._visits})

    @cached_property
    def _by_player(self) -> Counter[object]:
        return _stored_sockets("player_id", {it.player for it in self._browsers.values()})


def _stored_sockets(column: str, values: set[object]) -> Counter[object]:
    among = f"{column} IN {sql.marks(values)}"
    select = f"SELECT {column}, COUNT(*) FROM games_connection WHERE {among} GROUP BY {column}"
    return Counter(dict(sql.rows(select, *values)))
