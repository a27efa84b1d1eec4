"""For pages that a whole crowd opens at once.

Django starts every request at once, and each keeps a pooled connection until it ends. In a crowd
the last would wait longer for one than the pool allows. Here they queue before they take one.
If the database hangs, the whole queue is told at once, so that each does not wait for it in turn.
"""

import asyncio
import re
from contextlib import AsyncExitStack
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.utils import translation

from server.outages import outage_page

# Half of PostgreSQL's pool, which leaves the rest for moves and other pages.
AT_ONCE = 6


class FewAtATime:
    def __init__(self, pattern: str, application: Any) -> None:
        self._pattern, self._application = re.compile(pattern), application
        self._places = asyncio.Semaphore(AT_ONCE)
        self._answers = self._outages = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not self._pattern.fullmatch(scope["path"]):
            await self._application(scope, receive, send)
            return
        async with AsyncExitStack() as place:
            outages_before = self._outages
            await place.enter_async_context(self._places)
            answers_before = self._answers

            async def leave_and_send(message: Any) -> None:
                if message["type"] == "http.response.start":
                    if message["status"] != 503:
                        self._answers += 1
                    elif self._answers == answers_before:
                        # Nobody else got an answer meanwhile, so it is more than one locked room.
                        self._outages += 1
                # A client that reads slowly must not keep its place.
                await place.aclose()
                await send(message)

            if self._outages == outages_before:
                await self._application(scope, receive, leave_and_send)
                return
        await _send_outage_page(scope, send)


async def _send_outage_page(scope: Any, send: Any) -> None:
    request = ASGIRequest(scope, BytesIO())
    with translation.override(translation.get_language_from_request(request)):
        page = outage_page(request)
    headers = [(name.encode(), value.encode()) for name, value in page.items()]
    await send({"type": "http.response.start", "status": page.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": page.content})
