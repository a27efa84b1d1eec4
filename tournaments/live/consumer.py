"""One socket. It only shows: the organiser's buttons are forms."""

from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import Error as DatabaseError

from accounts import identity
from core import scopes
from core.consumers import JsonSocket
from core.limits import LimitReached
from core.throttle import Throttle
from games.live.audience import Close
from games.timing import now_ms
from tournaments import limits
from tournaments.live import audience
from tournaments.live.states import Json
from tournaments.services import finder


class TournamentConsumer(JsonSocket):
    def __init__(self) -> None:
        super().__init__()
        self.address = self.language = ""
        self.player: int | None = None
        self.session_key: str | None = None
        self.projector, self.onlooker = False, True
        self._shown: Json = {}
        self._pings = Throttle(per_second=5, burst=20)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        route = scope["url_route"]["kwargs"]
        self._code, self.projector = route["code"], bool(route.get("screen"))
        self.address, self.language = scopes.address_of(scope), scopes.language_of(scope)
        await super().__call__(scope, receive, send)

    async def leave(self) -> None:
        audience.remove(self._code, self)

    async def connect(self) -> None:
        await self.accept()
        try:
            if await database_sync_to_async(self._identify)():
                self._require_room()
                audience.add(self._code, self)
            else:
                await self.close(Close.UNKNOWN_ROOM)
        except LimitReached:
            await self.close(Close.LIMIT)
        except DatabaseError:
            await self.close(Close.RECONNECT)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page sends nothing but pings."""
        if self._pings.allows():
            await self._send({"type": "pong", "version": self._shown.get("version", -1)})
        else:
            await self.close(Close.LIMIT)

    async def show(self, state: Json) -> None:
        if state != self._shown:
            self._shown = state
            await self._send(state)

    async def _send(self, frame: Json) -> None:
        await self.send_frame({**frame, "now": now_ms()})

    def _identify(self) -> bool:
        """False if there is no such tournament."""
        scope: Any = self.scope
        session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        player_id = identity.browsers_with([session_key])[session_key].player
        if (snapshot := finder.look_up(self._code, player_id, self.address)) is None:
            return False
        self.onlooker = not finder.belongs(snapshot, player_id)
        # A projector is nobody, whoever is signed in on it: it must not keep them present.
        self.player = None if self.projector else player_id
        self.session_key = session_key
        return True

    def _require_room(self) -> None:
        everyone = [each for viewers in audience.audiences.values() for each in viewers]
        here = audience.audiences.get(self._code, set())
        limits.SOCKETS_PER_ADDRESS.require_room(
            lambda: sum(each.address == self.address for each in everyone)
        )
        if self.player:
            limits.SOCKETS_PER_PLAYER.require_room(
                lambda: sum(each.player == self.player for each in everyone)
            )
        if self.onlooker:
            limits.ONLOOKERS.require_room(lambda: sum(each.onlooker for each in here))
