"""For a page that is the same for everyone, and that a whole crowd may ask for at once."""

import asyncio
from typing import Any

Message = dict[str, Any]


class SharedAnswer:
    """GETs of `path` that overlap get one answer. All else is passed on to `pages`."""

    def __init__(self, path: str, pages: Any) -> None:
        self._path, self._pages = path, pages
        self._asking: asyncio.Task[list[Message]] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (scope["method"], scope["path"]) != ("GET", self._path):
            await self._pages(scope, receive, send)
            return
        if self._asking is None or self._asking.done():
            self._asking = asyncio.create_task(self._ask(scope))
        for message in await asyncio.shield(self._asking):
            await send(message)

    async def _ask(self, scope: Any) -> list[Message]:
        request: asyncio.Queue[Message] = asyncio.Queue()
        request.put_nowait({"type": "http.request"})
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        # As nobody, so that the answer holds no cookie or encoding of whoever came first.
        await self._pages({**scope, "headers": []}, request.get, keep)
        return answer
