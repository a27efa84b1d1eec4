"""One socket: it parses what the client sends, and passes it on."""

import secrets
from dataclasses import replace
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation

from core import scopes
from core.consumers import JsonSocket
from core.limits import LimitReached
from core.throttle import Throttle
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.limits import WRONG_CODES
from games.live import typed_names
from games.live.audience import Close
from games.live.hub import hub
from games.live.turnstile import turnstile
from games.services.arrivals import Visit
from games.services.news import News
from games.table import commands, frames
from games.timing import now_ms
from games.wording.sentences import say

_CLOSE_CODES = {
    Code.UNKNOWN_ROOM: Close.UNKNOWN_ROOM,
    Code.EXPIRED: Close.EXPIRED,
    Code.RATE_LIMITED: Close.LIMIT,
}
_check_codes = sync_to_async(WRONG_CODES.check, thread_sensitive=False)
_count_wrong_code = sync_to_async(WRONG_CODES.spend, thread_sensitive=False)


class RoomConsumer(JsonSocket):
    def __init__(self) -> None:
        super().__init__()
        self.language = settings.LANGUAGE_CODE
        self.looking_at: str | None = None
        self._visit: Visit | None = None
        self._frames = Throttle(per_second=50, burst=300)
        self._points = Throttle(per_second=20, burst=20)
        self._reactions = Throttle(per_second=1, burst=5)

    async def connect(self) -> None:
        self.language = scopes.language_of(self.scope)
        await self.accept()
        try:
            async with turnstile.turn():
                await self._enter()
        except LimitReached as limit:
            with translation.override(self.language):
                message = str(limit)
            await self._send_error(Code.RATE_LIMITED, message)
            await self.close(Close.LIMIT)
        except Refusal as refusal:
            await self.turn_away(refusal)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.closing or self._visit is None:
            return
        if not self._frames.allows():
            await self.turn_away(
                Refusal(Code.RATE_LIMITED, Message("Too many messages, too quickly."))
            )
            return
        try:
            await self._handle(frames.parse(text_data), self._visit)
        except Refusal as refusal:
            await self._refuse(refusal)

    async def leave(self) -> None:
        if self._visit:
            await hub.remove_socket(self._visit)

    async def turn_away(self, refusal: Refusal) -> None:
        await self._refuse(refusal)
        await self.close(_CLOSE_CODES.get(refusal.code, Close.RECONNECT))

    async def _handle(self, frame: frames.Frame, visit: Visit) -> None:
        held = hub.held(visit.code)
        match frame:
            case frames.Ping():
                await self.send_frame(
                    {"type": "pong", "version": held.table.version, "now": now_ms()}
                )
            case frames.Sync():
                await hub.sync(visit.code, visit.socket)
            case frames.Look():
                self.looking_at = commands.look(visit.socket, frame, held.table)
                await hub.show(visit.code, visit.socket)
            case frames.Point() | frames.React():
                gesture = commands.gesture(visit.socket, frame, held.table, self.looking_at)
                if self._may_gesture(frame):
                    await hub.broadcast([News(visit.code, held.table.nodes, gestures=(gesture,))])
            case frames.AddLocal() | frames.NameTable():
                try:
                    with translation.override(self.language):
                        command = typed_names.cleaned(frame, held.table)
                except ValidationError as error:
                    await self._send_error(Code.BAD_OPTION, error.messages[0])
                else:
                    await self._act(command, visit)
            case _:
                await self._act(frame, visit)

    async def _act(self, command: frames.Command, visit: Visit) -> None:
        action = partial(commands.apply, visit.socket, command, looking_at=self.looking_at)
        await hub.act(visit.code, action)

    def _may_gesture(self, frame: frames.Point | frames.React) -> bool:
        if isinstance(frame, frames.Point):
            return self._points.allows()
        if not self._reactions.allows():
            raise Refusal(Code.RATE_LIMITED, Message("Give the others a moment between reactions."))
        return True

    async def _refuse(self, refusal: Refusal) -> None:
        with translation.override(self.language):
            message = say(refusal.message)
        await self._send_error(refusal.code, message)

    async def _send_error(self, code: Code, message: str) -> None:
        await self.send_frame({"type": "error", "code": code, "message": message})

    async def _enter(self) -> None:
        scope: Any = self.scope
        route = scope["url_route"]["kwargs"]
        # A big screen is a watcher, whoever is signed in on it.
        cookies = {} if route.get("screen") else scope["cookies"]
        visit = self._visit = Visit(
            socket=secrets.token_hex(6),
            code=route["code"].upper(),
            session_key=cookies.get(settings.SESSION_COOKIE_NAME),
            address=scopes.address_of(scope),
        )
        try:
            await self._sit_or_watch(visit)
        except Refusal as refusal:
            if refusal.code is Code.UNKNOWN_ROOM:
                await _count_wrong_code(visit.address)
            raise

    async def _sit_or_watch(self, visit: Visit) -> None:
        """The cache is asked here and not on the writer's thread, where moves would wait for it."""
        try:
            await hub.add_socket(visit, self)
        except Refusal as refusal:
            if refusal.code is not Code.NOT_SEATED:
                raise
            await _check_codes(visit.address)
            await hub.add_socket(replace(visit, may_watch=True), self)
