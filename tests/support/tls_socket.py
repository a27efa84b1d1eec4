"""A blocking WebSocket client that is safe over TLS.

websockets' own reads and writes one SSL socket from two threads, which now and then garbles it.
This one does both on one event loop.
"""

import asyncio
from contextlib import contextmanager
from types import SimpleNamespace

from anyio.from_thread import start_blocking_portal
from websockets.asyncio import client


@contextmanager
def connect(uri, **options):
    with (
        start_blocking_portal() as loop,
        loop.wrap_async_context_manager(client.connect(uri, **options)) as connection,
    ):
        yield SimpleNamespace(
            send=lambda text: loop.call(connection.send, text),
            recv=lambda timeout: loop.call(asyncio.wait_for, connection.recv(), timeout),
            close=lambda: loop.call(connection.close),
        )
