"""Daphne's socket, bounded in what one client can make it hold, and cheap to open and write to."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from server.daphne.outgoing import has_stopped_reading, send_at_once

MAX_FRAME_BYTES = 4096
MAX_UNREAD_FRAMES = 1000


class BoundedSocket(WebSocketProtocol):
    # Autobahn would copy these options to each socket, and pretty-print them for an unused log.
    CONFIG_ATTRS = ()

    @classmethod
    def serve_for(cls, factory: Any) -> None:
        """Call once the factory's options are set."""
        factory.protocol = cls
        for option in WebSocketProtocol.CONFIG_ATTRS:
            setattr(cls, option, staticmethod(getattr(factory, option)))

    def onOpen(self) -> None:  # noqa: N802
        """Let go of the handshake, which would be a fifth of the socket's memory for good."""
        channel = self.transport.producer
        self.transport.unregisterProducer()
        channel.requests.clear()
        self.http_headers.clear()
        self.http_request_data = b""
        super().onOpen()

    def onMessage(self, payload: bytes, binary: bool) -> None:  # noqa: N802
        """Queue no more of a flood than the consumer needs to see in order to close the socket."""
        if self.application_queue.qsize() < MAX_UNREAD_FRAMES or not settings.OLDMAID_RATE_LIMITS:
            super().onMessage(payload, binary)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state == self.STATE_OPEN and (text := message.get("text")):
            # `sendMessage` would hold it to the size limit that is meant for what clients send.
            self.sendFrame(self.MESSAGE_TYPE_TEXT, text.encode())
        # Daphne raises if a broadcast meets a socket that has begun to close.
        elif self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().handle_reply(message)

    def sendData(self, data: bytes, *args: Any) -> None:  # noqa: N802
        """Drop a client that has stopped reading. It gets the whole state when it comes back."""
        if not (rest := send_at_once(self.transport, data)):
            return
        if has_stopped_reading(self.transport):
            self.dropConnection(abort=True)
        else:
            super().sendData(rest, *args)
