"""Back-pressure, which Daphne lacks: it takes a streamed response as fast as it can be made."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

LONGEST_WAIT_SECONDS = 60


class _Valve:
    """A Twisted push producer. The transport pauses it when its buffer is full."""

    def __init__(self) -> None:
        self.open = asyncio.Event()
        self.open.set()

    def pauseProducing(self) -> None:  # noqa: N802
        self.open.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        self.open.set()

    def stopProducing(self) -> None:  # noqa: N802
        self.open.set()


def is_streaming(request: Any, message: dict[str, Any]) -> bool:
    """Not a page, which is in memory already and would hold its database connection meanwhile."""
    return (
        bool(message.get("more_body"))
        and request.channel is not None
        and not request.responseHeaders.hasHeader(b"content-length")
    )


@asynccontextmanager
async def paced(request: Any) -> AsyncIterator[None]:
    """Wait until the client has room for more than the block writes, or drop it if it has none."""
    valve, channel = _Valve(), request.channel
    channel.registerProducer(valve, streaming=True)
    try:
        yield
        async with asyncio.timeout(LONGEST_WAIT_SECONDS):
            await valve.open.wait()
    except TimeoutError:
        channel.transport.abortConnection()
    finally:
        channel.unregisterProducer()
