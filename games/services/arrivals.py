"""Lets sockets into their topics: it identifies, limits and stores each."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from django.utils import timezone

from accounts import identity
from core import sql
from core.limits import Ceiling, LimitReached
from games import limits
from games.engine.refusal import Refusal
from games.services import sockets, store
from games.services.news import Done, News, Snapshot
from games.table import guards
from games.table.presence import Socket

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Visit:
    socket: str
    code: str
    session_key: str | None
    address: str
    may_watch: bool = False
    """Set once its address is known not to be guessing at codes."""
    screen: bool = False
    """A big screen speaks for nobody, whoever is signed in on it."""


class Crowd(ABC, Generic[_T]):
    """Sockets that arrive together at topics of one kind, and share each statement.

    Use it in `players_fixed`. A session is read here, with the row that stores its socket, so that
    a sign-out comes either before the one or after the other.
    """

    kind: ClassVar[str]

    def __init__(self, node: str, visits: Sequence[Visit]) -> None:
        self._node, self._visits = node, visits
        self.sockets = sockets.open_in({visit.code for visit in visits})
        self._browsers = identity.browsers_with({visit.session_key for visit in visits})
        self._admitted: list[Visit] = []

    @abstractmethod
    def address_limit(self) -> Ceiling: ...

    @abstractmethod
    def watcher_limit(self) -> Ceiling: ...

    @abstractmethod
    def has_place(self, visit: Visit, player: int | None) -> bool:
        """Such a player is let in however many watch. Raises Refusal if there is no such topic."""

    @abstractmethod
    def is_watcher(self, code: str, player: int | None) -> bool:
        """Whether their open socket counts towards `watcher_limit`."""

    @abstractmethod
    def finish(self, codes: Collection[str]) -> dict[str, tuple[_T, News]]:
        """Called once the new sockets are stored, with the codes that have any."""

    def admit(self) -> list[tuple[_T, News] | Exception]:
        """For each visit, what `finish` gave; or a Refusal or LimitReached, with nothing stored."""
        refusals = [self._judge(visit) for visit in self._visits]
        done = self._store() if self._admitted else {}
        judged = zip(self._visits, refusals, strict=True)
        return [refusal or sockets.pop_news(done, visit.code) for visit, refusal in judged]

    def _browser_of(self, visit: Visit) -> identity.Browser:
        return identity.NOBODY if visit.screen else self._browsers[visit.session_key]

    def _judge(self, visit: Visit) -> Exception | None:
        try:
            self._require_room_for(visit)
        except (Refusal, LimitReached) as refusal:
            return refusal
        self._admitted.append(visit)
        player = self._browser_of(visit).player
        self.sockets[visit.code].append(Socket(visit.socket, player, self._node))
        return None

    def _store(self) -> dict[str, tuple[_T, News]]:
        # The process may have let its lease lapse.
        lease = "INSERT INTO games_node (id, seen_at) VALUES (%s, %s) ON CONFLICT DO NOTHING"
        sql.write(lease, self._node, timezone.now())
        sql.insert(
            "games_connection (id, node_id, kind, room_id, address, player_id, browser)",
            [
                (it.socket, self._node, self.kind, it.code, it.address, *self._browser_of(it))
                for it in self._admitted
            ],
        )
        return self.finish({visit.code for visit in self._admitted})

    def _require_room_for(self, visit: Visit) -> None:
        has_place = self.has_place(visit, self._browsers[visit.session_key].player)
        self.address_limit().require_room(lambda: self._open_from(visit.address))
        if player := self._browser_of(visit).player:
            limits.SOCKETS_PER_PLAYER.require_room(lambda: self._open_for(player))
        if has_place:
            return
        if not visit.may_watch:
            raise guards.not_seated()
        self.watcher_limit().require_room(
            lambda: sum(self.is_watcher(visit.code, it.player) for it in self.sockets[visit.code])
        )

    def _open_from(self, address: str) -> int:
        return self._by_address[address] + sum(it.address == address for it in self._admitted)

    def _open_for(self, player: int) -> int:
        admitted = sum(self._browser_of(it).player == player for it in self._admitted)
        return self._by_player[player] + admitted

    @cached_property
    def _by_address(self) -> Counter[object]:
        return self._count_stored("address", {visit.address for visit in self._visits})

    @cached_property
    def _by_player(self) -> Counter[object]:
        return self._count_stored("player_id", {it.player for it in self._browsers.values()})

    def _count_stored(self, column: str, values: set[object]) -> Counter[object]:
        among = f"kind = %s AND {column} IN {sql.marks(values)}"
        select = f"SELECT {column}, COUNT(*) FROM games_connection WHERE {among} GROUP BY {column}"
        return Counter(dict(sql.rows(select, self.kind, *values)))


class _RoomCrowd(Crowd[Snapshot]):
    kind = "room"

    def __init__(self, node: str, visits: Sequence[Visit]) -> None:
        # Locked before their sockets are read.
        self._rooms = store.lock_all({visit.code for visit in visits})
        super().__init__(node, visits)

    def address_limit(self) -> Ceiling:
        return limits.SOCKETS_PER_ADDRESS

    def watcher_limit(self) -> Ceiling:
        return limits.WATCHERS_PER_ROOM

    def has_place(self, visit: Visit, player: int | None) -> bool:
        if visit.code not in self._rooms:
            # Missing or closed, and this says which.
            self._rooms[visit.code] = store.load(visit.code, lock=True)
        if visit.screen or player is None:
            return False
        table = self._rooms[visit.code].table
        return bool(table.seat_of(player) or table.place_in_queue(player))

    def is_watcher(self, code: str, player: int | None) -> bool:
        seats = self._rooms[code].table.seats
        return not (player and any(seat.holder == player and not seat.left for seat in seats))

    def finish(self, codes: Collection[str]) -> dict[str, Done]:
        return sockets.show_presence([self._rooms[code] for code in codes], self.sockets)


def admit(node: str, visits: Sequence[Visit]) -> list[Done | Exception]:
    """Let these into their rooms."""
    return _RoomCrowd(node, visits).admit()
