"""The server that `oldmaid serve` and `oldmaid web` run."""

import asyncio
import gc
import signal
import time
from collections.abc import Callable
from typing import Any

from daphne.server import Server, reactor
from django.conf import settings
from django.core.management import CommandError
from django.utils.module_loading import import_string
from twisted.internet import defer

from core import network
from core.open_files import allow_many_sockets
from games.live.hub import hub
from games.services import uptime
from server import static_files
from server.daphne import pacing
from server.daphne.protocols import MAX_FRAME_BYTES, BoundedRequest, BoundedSocket

_EVERY_INTERFACE = ("0.0.0.0", "::")


class WebServer(Server):
    def __init__(self, host: str, port: int, on_listening: Callable[["WebServer"], None]) -> None:
        static_files.collect_if_changed()
        allow_many_sockets()
        # Twisted's timers, and so Daphne's pings and clean-up, would wait for a clock set back.
        reactor.seconds = time.monotonic
        interface = "127.0.0.1" if host == "localhost" else host.replace(":", r"\:")
        super().__init__(
            import_string(settings.ASGI_APPLICATION),
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=1024"],
            ping_interval=15,
            ping_timeout=10,
            websocket_timeout=-1,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ready_callable=self._prepare,
        )
        self.host, self.port = host, port
        self.home_network_url: str | None = None
        self._on_listening = on_listening

    @property
    def local_url(self) -> str:
        host = "127.0.0.1" if self.host in _EVERY_INTERFACE else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    def listen_success(self, port: Any) -> None:
        self.port = port.getHost().port
        if self.host in _EVERY_INTERFACE and (addresses := network.own_addresses()):
            self.home_network_url = f"http://{addresses[0]}:{self.port}"

    def listen_error(self, failure: Any) -> None:
        self._listen_problem = getattr(failure.value, "socketError", failure.value)
        self.stop()

    def run(self) -> None:
        # Twisted would take these only once it runs, which is some time after the port opens.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, reactor.sigTerm)
        super().run()
        if self.abort_start:
            raise CommandError(
                f"Cannot listen on {self.host} port {self.port}: {self._listen_problem}. "
                "Choose another --host or --port."
            )

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if self.home_network_url:
            scope["home_network_url"] = self.home_network_url
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if pacing.is_streaming(protocol, message):
            async with pacing.paced(protocol):
                await super().handle_reply(protocol, message)
        else:
            await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> "defer.Deferred[None]":
        """Say goodbye for every socket at once, which is far quicker than one by one."""
        return defer.Deferred.fromFuture(asyncio.ensure_future(hub.stop()))

    def _prepare(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.setProtocolOptions(failByDrop=False, closeHandshakeTimeout=5)
        BoundedRequest.install(self.http_factory)
        uptime.interrupt()
        asyncio.get_event_loop().call_soon(hub.start)
        _calm_garbage_collection()
        self._on_listening(self)


def _calm_garbage_collection() -> None:
    """With thousands of sockets, frequent full collections stall every table at once."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
