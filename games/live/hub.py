"""One for each web process: it carries its sockets' changes in, and every room's news out."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from core.database import DatabaseThread
from games.engine.refusal import Refusal
from games.live.audience import Audience, Close, Viewer
from games.live.writer import Writer, unavailable, writing_thread
from games.models import Connection
from games.services import arrivals, metrics, moves, news, nodes, sockets, store
from games.services.arrivals import Visit
from games.services.moves import Move
from games.services.news import News, Snapshot
from games.services.sockets import Departure
from games.table.flow import Action

logger = logging.getLogger(__name__)
HEARTBEAT_SECONDS = 2
RETRY_SECONDS = 0.25
# Off the thread that all sockets share, so that they neither wait behind them nor hold them up.
_lease_thread = DatabaseThread("lease")
_check_thread = DatabaseThread("check")


class Hub:
    def __init__(self) -> None:
        self.node = secrets.token_hex(6)
        self.audiences: dict[str, Audience] = {}
        # They take turns on one thread, so that a crowd at the door holds up no move for long.
        thread = writing_thread()
        self._moves = Writer[Move](moves.carry_out, self.broadcast, thread)
        self._arrivals = Writer[Visit](partial(arrivals.admit, self.node), self.broadcast, thread)
        self._departures = Writer[Departure](sockets.depart, self.broadcast, thread)
        self._tasks: set[asyncio.Task[None]] = set()
        self._started = False
        self._stopping = False
        self._sockets: set[str] = set()
        """Those on their way in or out as well as those in an audience."""

    def start(self) -> None:
        if not self._started:
            self._started = True
            self._spawn(_forever(self._listen, pause=0))
            self._spawn(_forever(self._reconcile, pause=HEARTBEAT_SECONDS))
            if nodes.are_many():
                self._spawn(_forever(self._renew, pause=HEARTBEAT_SECONDS))

    async def stop(self) -> None:
        self._stopping = True
        for task in self._tasks:
            task.cancel()
        try:
            await database_sync_to_async(nodes.retire)(self.node)
        except DatabaseError:
            logger.warning("Could not sign off; this process's lease will run out instead.")

    async def add_socket(self, visit: Visit, viewer: Viewer) -> None:
        """Put a socket in its room, and send it the state. Raises Refusal or LimitReached."""
        if self._stopping:
            raise unavailable()
        self.start()
        audience = self.audiences.setdefault(visit.code, Audience())
        audience.expected[visit.socket] = viewer
        self._sockets.add(visit.socket)
        try:
            snapshot = await self._arrivals.submit(visit)
            await audience.welcome(visit.socket, viewer, snapshot)
        finally:
            del audience.expected[visit.socket]
            self._drop_if_empty(visit.code)

    async def remove_socket(self, visit: Visit) -> None:
        """Call after every `add_socket`, even one that failed. `_reconcile` covers a failure."""
        try:
            audience = self.audiences.get(visit.code)
            if audience and audience.viewers.pop(visit.socket, None):
                self._drop_if_empty(visit.code)
                with suppress(Refusal):
                    await self._departures.submit(Departure(visit.code, visit.socket))
        finally:
            self._sockets.discard(visit.socket)

    def held(self, code: str) -> Snapshot:
        """The latest that this process has heard of a room in which it has admitted a socket."""
        snapshot = self.audiences[code].snapshot
        assert snapshot is not None
        return snapshot

    async def act(self, code: str, action: Action) -> Snapshot:
        began = time.perf_counter()
        after = await self._moves.submit(Move(code, self.held(code), action))
        metrics.MOVE_LATENCY.observe(time.perf_counter() - began)
        return after

    async def sync(self, code: str, socket: str) -> None:
        """Send one socket the stored state; and everyone, if it is news to this process."""
        audience, held = self.audiences[code], self.held(code)
        await self._reload(code)
        if audience.snapshot is held:
            await audience.show(socket)

    async def show(self, code: str, socket: str) -> None:
        await self.audiences[code].show(socket)

    async def broadcast(self, items: list[News]) -> None:
        """Tell this process's sockets directly, and the other processes without waiting on them."""
        if any(node != self.node for item in items for node in item.nodes):
            self._spawn(news.send(items, skip=self.node))
        await self._hear(items)

    async def _hear(self, items: list[News]) -> None:
        for item in items:
            if audience := self.audiences.get(item.code):
                with _logging_errors_of(item.code):
                    await audience.hear(item)

    async def _listen(self) -> None:
        try:
            items = await news.receive(self.node)
        except Exception:
            # While no news can come, play goes on by asking the database instead.
            await self._catch_up()
            raise
        await self._hear(items)

    async def _renew(self) -> None:
        await _lease_thread.run(nodes.renew, self.node)

    async def _reconcile(self) -> None:
        """Put right whatever a lost message, a failed write or a lapsed lease left untrue."""
        admitted = {
            socket: viewer
            for audience in self.audiences.values()
            for socket, viewer in audience.viewers.items()
        }
        stored = await _check_thread.run(nodes.socket_ids, self.node)
        # This process stalled for so long that it was given up for dead, and these with it.
        for socket in (admitted.keys() & self._sockets) - stored:
            await admitted[socket].close(Close.RECONNECT)
        await self._catch_up()
        if gone := stored - self._sockets:
            await _check_thread.run(nodes.release, Connection.objects.filter(id__in=gone))

    async def _catch_up(self) -> None:
        for code, revision in (await _check_thread.run(nodes.revisions, self.node)).items():
            audience = self.audiences.get(code)
            if audience and audience.snapshot and audience.snapshot.revision < revision:
                with _logging_errors_of(code):
                    await self._reload(code)

    async def _reload(self, code: str) -> None:
        try:
            item = News(code, (), await database_sync_to_async(store.load)(code))
        except Refusal:
            item = News(code, (), closed=True)
        except DatabaseError:
            raise unavailable() from None
        await self._hear([item])

    def _drop_if_empty(self, code: str) -> None:
        if not (self.audiences[code].viewers or self.audiences[code].expected):
            del self.audiences[code]

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


@contextmanager
def _logging_errors_of(code: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        # The database is down, for the other rooms too.
        raise
    except Exception:
        logger.exception("Room %s could not be brought up to date.", code)


async def _forever(step: Callable[[], Awaitable[None]], *, pause: float) -> None:
    while True:
        try:
            await step()
        except Exception as error:
            logger.warning("%s failed, and will be tried again: %r", step.__qualname__, error)
            await asyncio.sleep(RETRY_SECONDS)
        if pause:
            await asyncio.sleep(pause)


hub = Hub()
