"""Daphne's socket, bounded in what one client can make it hold, and cheap to open and write to."""

import struct
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from websockets.utils import apply_mask

from server.daphne.outgoing import has_stopped_reading, send_at_once

MAX_FRAME_BYTES = 4096
MAX_UNREAD_FRAMES = 1000
_WHOLE_TEXT = 0x81
_MASKED = 0x80
_HEADER_BYTES = 6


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

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """Nearly every read is one short text, which needs none of Autobahn's general parser."""
        between_messages = self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingPending
        )
        if between_messages and (text := short_text_in(data)):
            self.onMessage(text, False)
        else:
            super().dataReceived(data)

    def onMessage(self, payload: bytes, binary: bool) -> None:  # noqa: N802
        """Queue no more of a flood than the consumer needs to see in order to close the socket."""
        if self.application_queue.qsize() < MAX_UNREAD_FRAMES or not settings.OLDMAID_RATE_LIMITS:
            super().onMessage(payload, binary)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state == self.STATE_OPEN and (text := message.get("text")):
            # Autobahn would also hold it to the size limit that is meant for what clients send.
            self.sendData(text_frame(text))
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


def short_text_in(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one masked frame that holds up to 125 bytes of ASCII."""
    length = len(data) - _HEADER_BYTES
    if not (0 < length < 126 and data[0] == _WHOLE_TEXT and data[1] == _MASKED | length):
        return None
    payload = apply_mask(data[_HEADER_BYTES:], data[2:_HEADER_BYTES])
    return payload if payload.isascii() else None


def text_frame(text: str) -> bytes:
    """As RFC 6455 lays it out, in section 5.2."""
    payload = text.encode()
    length = len(payload)
    if length < 126:
        return struct.pack("!BB", _WHOLE_TEXT, length) + payload
    if length < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, length) + payload
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, length) + payload
