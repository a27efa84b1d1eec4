"""One for each web process: it carries its sockets' changes in, and every topic's news out."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar, cast

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from more_itertools import map_reduce

from core.database import DatabaseThread
from games.engine.refusal import Refusal
from games.live.audience import Audience, Close, Viewer
from games.live.writer import Writer, unavailable, writing_thread
from games.models import Connection
from games.services import metrics, moves, news, nodes, sockets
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
_A = TypeVar("_A", bound=Audience[Any])


class Hub:
    def __init__(self) -> None:
        self.node = secrets.token_hex(6)
        self.audiences: dict[str, Audience[Any]] = {}
        """By topic."""
        # They take turns on one thread, so that a crowd at the door holds up no move for long.
        self._thread = writing_thread()
        self._moves = Writer[Move, Snapshot](moves.carry_out, self.broadcast, self._thread)
        self._departures = Writer[Departure, Snapshot](sockets.depart, self.broadcast, self._thread)
        self._arrivals: dict[type, Writer[Visit, Any]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._started = False
        self._stopping = False
        self._sockets: dict[str, Viewer] = {}
        """Those on their way in or out as well as those in an audience."""

    def start(self) -> None:
        if not self._started:
            self._started = True
            self._spawn(_forever(self._listen, pause=0))
            self._spawn(_forever(self._listen_with_every_node, pause=0))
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

    async def add_socket(self, new: _A, visit: Visit, viewer: Viewer) -> _A:
        """Put a socket in the audience of `new`'s topic. Raises Refusal or LimitReached."""
        if self._stopping:
            raise unavailable()
        self.start()
        if (kind := type(new)) not in self._arrivals:
            admit = partial(kind.admit, self.node)
            self._arrivals[kind] = Writer(admit, self.broadcast, self._thread)
        audience = cast(_A, self.audiences.setdefault(new.topic, new))
        audience.expected.add(visit.socket)
        self._sockets[visit.socket] = viewer
        try:
            await audience.welcome(visit.socket, viewer, await self._arrivals[kind].submit(visit))
        except BaseException:
            # If it was stored, `_reconcile` finds it gone.
            audience.viewers.pop(visit.socket, None)
            del self._sockets[visit.socket]
            raise
        finally:
            audience.expected.remove(visit.socket)
            self._drop_if_empty(audience)
        return audience

    async def remove_socket(self, audience: Audience[Any], visit: Visit) -> None:
        """`_reconcile` covers a failure."""
        try:
            del audience.viewers[visit.socket]
            self._drop_if_empty(audience)
            with suppress(Refusal):
                await self._departures.submit(Departure(visit.code, visit.socket))
        finally:
            del self._sockets[visit.socket]

    async def act(self, held: Snapshot, action: Action) -> None:
        began = time.perf_counter()
        await self._moves.submit(Move(held.code, held, action))
        metrics.MOVE_LATENCY.observe(time.perf_counter() - began)

    async def broadcast(self, items: list[News]) -> None:
        """Tell this process's sockets directly, and the other processes without waiting on them."""
        if by_node := news.addressed(items, skip=self.node):
            self._spawn(news.send(by_node))
        await self._hear(items)

    async def _hear(self, items: list[News]) -> None:
        for item in items:
            await self._close(item.dismissed, Close.SIGNED_OUT)
            if audience := self.audiences.get(item.topic):
                with _logging_errors_of(audience):
                    await audience.hear(item)

    async def _close(self, socket_ids: Iterable[str], code: Close) -> None:
        for socket in socket_ids:
            if viewer := self._sockets.get(socket):
                await viewer.close(code)

    async def _listen(self) -> None:
        try:
            items = await news.receive(self.node)
        except Exception:
            # While no news can come, play goes on by asking the database instead.
            await self._catch_up()
            raise
        await self._hear(items)

    async def _listen_with_every_node(self) -> None:
        await self._hear(await news.receive(news.EVERY_NODE))

    async def _renew(self) -> None:
        await _lease_thread.run(nodes.renew, self.node)

    async def _reconcile(self) -> None:
        """Put right whatever a lost message, a failed write or a lapsed lease left untrue."""
        admitted = {socket for audience in self.audiences.values() for socket in audience.viewers}
        stored = await _check_thread.run(nodes.sockets_of, self.node)
        await self._close([it for it, dismissed in stored.items() if dismissed], Close.SIGNED_OUT)
        # This process stalled for so long that it was given up for dead, and these with it.
        await self._close(admitted - stored.keys(), Close.RECONNECT)
        await self._catch_up()
        if gone := stored.keys() - self._sockets:
            await _check_thread.run(nodes.release, Connection.objects.filter(id__in=gone))

    async def _catch_up(self) -> None:
        for audiences in map_reduce(self.audiences.values(), type).values():
            for audience in await _check_thread.run(audiences[0].out_of_date, self.node, audiences):
                with _logging_errors_of(audience):
                    await audience.reload()

    def _drop_if_empty(self, audience: Audience[Any]) -> None:
        if not (audience.viewers or audience.expected):
            del self.audiences[audience.topic]

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


@contextmanager
def _logging_errors_of(audience: Audience[Any]) -> Iterator[None]:
    try:
        yield
    except Refusal:
        # The database is down, for the other topics too.
        raise
    except Exception:
        logger.exception("The sockets of %s could not be brought up to date.", audience.topic)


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
