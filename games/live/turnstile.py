"""Lets a crowd of new sockets in a few at a time, as after another web process has died."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from asgiref.sync import sync_to_async
from django.conf import settings

from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.services import uptime

AT_ONCE = 128
# A page may give up after ten seconds, and work for one that has gone only lengthens the queue.
# Turning it away much sooner would cost a second handshake for nothing.
LONGEST_WAIT_SECONDS = 8
_BETWEEN_NOTES_SECONDS = 1


class Turnstile:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._next_note_at = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Raises Refusal if the turn is too long in coming."""
        if self._places.locked() and time.monotonic() >= self._next_note_at:
            self._next_note_at = time.monotonic() + _BETWEEN_NOTES_SECONDS
            await sync_to_async(uptime.note_crowd, thread_sensitive=False)()
        try:
            async with asyncio.timeout(
                LONGEST_WAIT_SECONDS if settings.OLDMAID_RATE_LIMITS else None
            ):
                await self._places.acquire()
        except TimeoutError:
            raise Refusal(
                Code.UNAVAILABLE, Message("The site is very busy. One moment, please.")
            ) from None
        try:
            yield
        finally:
            self._places.release()


turnstile = Turnstile()
