from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.db import connection

_T = TypeVar("_T")
writes_first = ContextVar("writes_first", default=False)
"""Set on the thread that commits players' moves, which on SQLite need not queue behind pages."""


class DatabaseThread:
    """For work that recurs. It keeps SQLite open, which costs more to open than to ask."""

    def __init__(self, name: str) -> None:
        thread = ThreadPoolExecutor(1, name)
        self._call = sync_to_async(_then_release, thread_sensitive=False, executor=thread)

    async def run(self, work: Callable[..., _T], *args: Any) -> _T:
        return await self._call(work, *args)


def release_connection() -> None:
    """Call before a long wait. A request otherwise keeps its pooled connection until it ends."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


def _then_release(work: Callable[..., _T], *args: Any) -> _T:
    try:
        return work(*args)
    finally:
        release_connection()
