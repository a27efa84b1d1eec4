"""The sockets that one process has in one room."""

import logging
from enum import IntEnum
from functools import partial
from typing import Any, Protocol

from django.utils import translation

from games.engine.refusal import Refusal
from games.services import store
from games.services.news import News, Snapshot
from games.table.events import Gesture, Knocked
from games.table.view import States
from games.timing import now_ms
from games.wording.names import name_of, names_at
from games.wording.sentences import say_in

logger = logging.getLogger(__name__)


class Close(IntEnum):
    SIGNED_OUT = 4001
    RECONNECT = 4012
    UNKNOWN_ROOM = 4404
    EXPIRED = 4410
    LIMIT = 4429


class Viewer(Protocol):
    language: str
    looking_at: str | None
    """The id of the seat that it has turned to."""

    async def send_frame(self, frame: object) -> None: ...

    async def turn_away(self, refusal: Refusal) -> None: ...

    async def close(self, code: Any = None) -> None: ...


class Audience:
    def __init__(self) -> None:
        self.snapshot: Snapshot | None = None
        self.viewers: dict[str, Viewer] = {}
        self.expected: dict[str, Viewer] = {}
        """Sockets that are on their way in. The snapshot is kept up to date for them."""

    async def welcome(self, socket: str, viewer: Viewer, snapshot: Snapshot) -> None:
        """A newcomer's snapshot may be ahead of the news, which the others would then never get."""
        self.viewers[socket] = viewer
        await self.show(*(self.viewers if self._remember(snapshot) else [socket]))

    async def hear(self, news: News) -> None:
        if news.snapshot and self._remember(news.snapshot):
            await self.show(*self.viewers)
        for gesture in news.gestures:
            for viewer in list(self.viewers.values()):
                await _tell(viewer, _frame_for(gesture, viewer.language))
        for socket in news.dismissed:
            if dismissed := self.viewers.get(socket) or self.expected.get(socket):
                await dismissed.close(Close.SIGNED_OUT)
        if news.closed:
            for viewer in list(self.viewers.values()):
                await viewer.turn_away(store.expired())

    def _remember(self, snapshot: Snapshot) -> bool:
        """Keep `snapshot` if it is the newest yet: news can come late, or twice."""
        newer = self.snapshot is None or snapshot.revision > self.snapshot.revision
        if newer:
            self.snapshot = snapshot
        return newer

    async def show(self, *sockets: str) -> None:
        if self.snapshot is None or not sockets:
            return
        table = self.snapshot.table
        states: dict[str, States] = {}
        for socket in sockets:
            if viewer := self.viewers.get(socket):
                if (language := viewer.language) not in states:
                    names, say = names_at(table, language), partial(say_in, language)
                    states[language] = States(table, names, now_ms(), say)
                await _tell(viewer, states[language].seen_by(socket, viewer.looking_at))


def _frame_for(gesture: Gesture, language: str) -> object:
    if not isinstance(gesture, Knocked):
        return gesture
    with translation.override(language):
        return {"type": "knock", "name": name_of(gesture.person, masked=gesture.masked)}


async def _tell(viewer: Viewer, frame: object) -> None:
    """A socket that fails costs the others nothing, and gets the whole state when it is back."""
    try:
        await viewer.send_frame(frame)
    except Exception:
        logger.exception("A frame could not be sent.")
        await viewer.close(Close.RECONNECT)
