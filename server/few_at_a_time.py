"""For pages that a whole crowd opens at once.

Django starts every request at once, and each keeps a pooled connection until it ends. In a crowd
the last would wait longer for one than the pool allows. Here they queue before they take one.
"""

import asyncio
import re
from contextlib import AsyncExitStack
from typing import Any

# Half of PostgreSQL's pool, which leaves the rest for moves and other pages.
AT_ONCE = 6


class FewAtATime:
    def __init__(self, pattern: str, application: Any) -> None:
        self._pattern, self._application = re.compile(pattern), application
        self._places = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not self._pattern.fullmatch(scope["path"]):
            await self._application(scope, receive, send)
            return
        async with AsyncExitStack() as place:
            await place.enter_async_context(self._places)

            async def leave_and_send(message: Any) -> None:
                # A client that reads slowly must not keep its place.
                await place.aclose()
                await send(message)

            await self._application(scope, receive, leave_and_send)
