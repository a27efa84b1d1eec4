"""Django's ASGI handler, for a site whose middleware and views are all synchronous.

Django's own gives each request a new thread, and so a new database connection, and goes to that
thread and back twice for each middleware. That costs more than most pages do. Here a request still
has a thread to itself, but goes there once, and the thread is kept for the next.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, TypeVar, cast

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import close_old_connections, connections
from django.http import HttpResponseBase
from django.urls import set_script_prefix

MOST_IDLE_THREADS = 8

_T = TypeVar("_T")


class Threads:
    """A pool with no queue, so that a class whose passwords are being hashed holds up no page."""

    def __init__(self) -> None:
        self._idle: list[ThreadPoolExecutor] = []

    async def run(self, work: Callable[..., _T], *args: Any) -> _T:
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "page")
        keep = False
        try:
            result = await sync_to_async(work, thread_sensitive=False, executor=thread)(*args)
            keep = len(self._idle) < MOST_IDLE_THREADS
            return result
        finally:
            if keep:
                self._idle.append(thread)
            else:
                thread.submit(connections.close_all)
                thread.shutdown(wait=False)


class PageHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = Threads()

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response = await self._threads.run(self._respond, scope, body)
            if not response.streaming:
                await self.send_response(response, send)
                return
            try:
                await self._stream(response, receive, send)
            finally:
                await self._threads.run(response.close)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        """The database connection is free before the client is sent anything."""
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else cast(HttpResponseBase, refusal)
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Stops if the client goes."""
        sending = asyncio.create_task(self.send_response(response, send))
        leaving = asyncio.create_task(receive())
        leaving.add_done_callback(lambda _: sending.cancel())
        try:
            await asyncio.wait([sending])
        finally:
            leaving.cancel()
        if not sending.cancelled():
            sending.result()
