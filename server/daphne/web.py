"""The server that `oldmaid serve` and `oldmaid web` run."""

import asyncio
import gc
import signal
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from daphne.server import Server, reactor
from django.conf import settings
from django.core.management import CommandError
from django.utils.module_loading import import_string
from more_itertools import chunked
from twisted.internet import defer
from twisted.internet.error import CannotListenError

from core import network
from core.open_files import allow_many_sockets
from games.live.hub import hub
from games.services import uptime
from server import static_files
from server.daphne import pacing
from server.daphne.requests import BoundedHTTPFactory, BoundedRequest
from server.daphne.sockets import MAX_FRAME_BYTES, BoundedSocket

_EVERY_INTERFACE = ("0.0.0.0", "::")
_BACKLOG = 4096
_CHECK_SECONDS = 2
_CHECKED_AT_ONCE = 50
# Daphne cancels a request this long after its client has gone. That cancels Django's clean-up
# too, and the request's database connection never returns to the pool.
_ABANDONED_REQUEST_SECONDS = 3600


class WebServer(Server):
    def __init__(self, host: str, port: int, on_listening: Callable[["WebServer"], None]) -> None:
        static_files.collect_if_changed()
        allow_many_sockets()
        # Twisted's timers, and so Daphne's pings and clean-up, would wait for a clock set back.
        reactor.seconds = time.monotonic
        super().__init__(
            import_string(settings.ASGI_APPLICATION),
            endpoints=[f"tcp:{port}"],
            application_close_timeout=_ABANDONED_REQUEST_SECONDS,
            ping_interval=15,
            ping_timeout=10,
            websocket_timeout=-1,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ready_callable=self._prepare,
        )
        # Daphne demands an endpoint, but would serve it with its own factory. `_listen` uses ours.
        self.endpoints: list[str] = []
        self.host, self.port = host, port
        self.home_network_url: str | None = None
        self._on_listening = on_listening

    @property
    def local_url(self) -> str:
        host = "127.0.0.1" if self.host in _EVERY_INTERFACE else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    def run(self) -> None:
        # Twisted would take these only once it runs, which is some time after the port opens.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, reactor.sigTerm)
        super().run()
        self._finish_requests()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if self.home_network_url:
            scope["home_network_url"] = self.home_network_url
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if type(protocol) is BoundedSocket:
            protocol.handle_reply(message)
        elif pacing.is_streaming(protocol, message):
            async with pacing.paced(protocol):
                await super().handle_reply(protocol, message)
        else:
            await super().handle_reply(protocol, message)

    def timeout_checker(self) -> None:
        """A few at a time. Daphne would ping every quiet socket in one go, while moves waited."""
        batches = list(chunked(self.connections, _CHECKED_AT_ONCE))
        self._check_timeouts(batches, _CHECK_SECONDS / max(1, len(batches)))

    def kill_all_applications(self) -> "defer.Deferred[None]":
        """Say goodbye for every socket at once, which is far quicker than one by one."""
        return defer.Deferred.fromFuture(asyncio.ensure_future(hub.stop()))

    def _finish_requests(self) -> None:
        """A request's thread may be waiting for the event loop, and Python waits for the thread."""
        requests = [
            details["application_instance"]
            for protocol, details in self.connections.items()
            if isinstance(protocol, BoundedRequest) and "application_instance" in details
        ]
        if requests:
            asyncio.get_event_loop().run_until_complete(asyncio.wait(requests))

    def _check_timeouts(self, batches: list[list[Any]], pause: float) -> None:
        batch = batches.pop() if batches else []
        following = partial(self._check_timeouts, batches, pause)
        reactor.callLater(pause, following if batches else self.timeout_checker)
        for protocol in batch:
            if protocol in self.connections:
                protocol.check_timeouts()

    def _prepare(self) -> None:
        self.ws_factory.setProtocolOptions(failByDrop=False, closeHandshakeTimeout=5)
        BoundedSocket.serve_for(self.ws_factory)
        self._listen()
        uptime.interrupt()
        asyncio.get_event_loop().call_soon(hub.start)
        # A full collection stalls every table, and takes less time if it can skip all this.
        gc.collect()
        gc.freeze()
        self._on_listening(self)

    def _listen(self) -> None:
        interface = "127.0.0.1" if self.host == "localhost" else self.host
        try:
            listener = reactor.listenTCP(self.port, BoundedHTTPFactory(self), _BACKLOG, interface)
        except CannotListenError as error:
            raise CommandError(
                f"Cannot listen on {self.host} port {self.port}: {error.socketError}. "
                "Choose another --host or --port."
            ) from error
        self.port = listener.getHost().port
        if self.host in _EVERY_INTERFACE and (addresses := network.own_addresses()):
            self.home_network_url = f"http://{addresses[0]}:{self.port}"
