"""Bounds on what one client's requests can make Daphne hold in memory."""

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings

from server.daphne.outgoing import has_stopped_reading

_TOO_LARGE = b"That request is too large.\n"


class BoundedRequest(WebRequest):
    """Twisted stores a whole body before Django can look at its size, so count it on the way in."""

    _received = 0

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)
        self._refuse_over_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        self._refuse_over_limit(self._received)
        if not self.transport.disconnecting:
            super().handleContentChunk(data)

    def process(self) -> Any:
        if has_stopped_reading(self.transport):
            # It has sent one request after another, and left the answers unread.
            return self.transport.abortConnection()
        return None if self.transport.disconnecting else super().process()

    def handle_exception(self, exception: BaseException) -> None:
        try:
            super().handle_exception(exception)
        except ValueError:
            # Too late for an error page. Only a broken connection shows that a file is not whole.
            self.transport.abortConnection()

    def _refuse_over_limit(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self.transport.disconnecting:
            self.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
                b"Content-Type: text/plain\r\nContent-Length: %d\r\n\r\n%b"
                % (len(_TOO_LARGE), _TOO_LARGE)
            )
            self.transport.loseConnection()


class BoundedHTTPFactory(HTTPFactory):
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(address)
        protocol.requestFactory = BoundedRequest
        return protocol
