"""What every socket does, whatever its topic: it is identified, limited, admitted and let go."""

import secrets
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, Generic, TypeVar

from asgiref.sync import sync_to_async
from django.conf import settings
from django.utils import translation

from core import scopes
from core.consumers import JsonSocket
from core.limits import LimitReached
from core.throttle import Throttle
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.limits import WRONG_CODES
from games.live.audience import Audience, Close
from games.live.hub import hub
from games.live.turnstile import turnstile
from games.services.arrivals import Visit
from games.wording.sentences import say

_CLOSE_CODES = {
    Code.UNKNOWN_ROOM: Close.UNKNOWN_ROOM,
    Code.EXPIRED: Close.EXPIRED,
    Code.RATE_LIMITED: Close.LIMIT,
}
_check_codes = sync_to_async(WRONG_CODES.check, thread_sensitive=False)
_count_wrong_code = sync_to_async(WRONG_CODES.spend, thread_sensitive=False)
_A = TypeVar("_A", bound=Audience[Any])


class TopicConsumer(JsonSocket, ABC, Generic[_A]):
    """Its route has a `code`, and may have `screen`."""

    visit: Visit

    def __init__(self) -> None:
        super().__init__()
        self.language = settings.LANGUAGE_CODE
        self._audience: _A | None = None
        self._frames = Throttle(per_second=50, burst=300)

    @abstractmethod
    async def new_audience(self, code: str) -> _A:
        """An empty one, which the hub keeps unless it has one for that topic. Raises Refusal."""

    @abstractmethod
    async def handle(self, text: str | None, audience: _A) -> None:
        """Act on one frame from the client. Raises Refusal."""

    async def send_error(self, code: Code, message: str) -> None:
        await self.send_frame({"type": "error", "code": code, "message": message})

    async def connect(self) -> None:
        scope: Any = self.scope
        route = scope["url_route"]["kwargs"]
        self.language = scopes.language_of(scope)
        self.visit = Visit(
            socket=secrets.token_hex(6),
            code=route["code"].upper(),
            session_key=scope["cookies"].get(settings.SESSION_COOKIE_NAME),
            address=scopes.address_of(scope),
            screen=bool(route.get("screen")),
        )
        await self.accept()
        try:
            async with turnstile.turn():
                await self._enter()
        except LimitReached as limit:
            with translation.override(self.language):
                message = str(limit)
            await self.send_error(Code.RATE_LIMITED, message)
            await self.close(Close.LIMIT)
        except Refusal as refusal:
            await self.turn_away(refusal)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.closing or self._audience is None:
            return
        if not self._frames.allows():
            await self.turn_away(
                Refusal(Code.RATE_LIMITED, Message("Too many messages, too quickly."))
            )
            return
        try:
            await self.handle(text_data, self._audience)
        except Refusal as refusal:
            await self._refuse(refusal)

    async def leave(self) -> None:
        if self._audience:
            await hub.remove_socket(self._audience, self.visit)

    async def turn_away(self, refusal: Refusal) -> None:
        await self._refuse(refusal)
        await self.close(_CLOSE_CODES.get(refusal.code, Close.RECONNECT))

    async def _refuse(self, refusal: Refusal) -> None:
        with translation.override(self.language):
            message = say(refusal.message)
        await self.send_error(refusal.code, message)

    async def _enter(self) -> None:
        try:
            self._audience = await self._join_or_watch(await self.new_audience(self.visit.code))
        except Refusal as refusal:
            if refusal.code is Code.UNKNOWN_ROOM:
                await _count_wrong_code(self.visit.address)
            raise

    async def _join_or_watch(self, new: _A) -> _A:
        """The cache is asked here and not on the writer's thread, where moves would wait for it."""
        try:
            return await hub.add_socket(new, self.visit, self)
        except Refusal as refusal:
            if refusal.code is not Code.NOT_SEATED:
                raise
        await _check_codes(self.visit.address)
        return await hub.add_socket(new, replace(self.visit, may_watch=True), self)
