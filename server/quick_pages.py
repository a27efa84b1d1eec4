"""For a small page that a whole crowd asks for at once.

Django's ASGI handler gives each request a new thread and a new database connection, and goes to
that thread and back for every middleware. That costs more than such a page does. This runs the same
middleware and view synchronously, on threads that stay.
"""

import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any, cast

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

from core.database import release_connection

THREADS = 2


class QuickPages(ASGIHandler):
    """Answers each GET whose path fits `pattern`, and passes all else on to `otherwise`."""

    def __init__(self, pattern: str, otherwise: ASGIHandler) -> None:
        self.load_middleware(is_async=False)
        self._pattern, self._otherwise = re.compile(pattern), otherwise
        threads = ThreadPoolExecutor(THREADS, "quick-page")
        self._on_a_thread = sync_to_async(self._respond, thread_sensitive=False, executor=threads)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] == "GET" and self._pattern.fullmatch(scope["path"]):
            await self.send_response(await self._on_a_thread(scope), send)
        else:
            await self._otherwise(scope, receive, send)

    def _respond(self, scope: Any) -> HttpResponseBase:
        request, error = self.create_request(scope, BytesIO())
        try:
            return self.get_response(request) if request else cast(HttpResponseBase, error)
        finally:
            release_connection()
