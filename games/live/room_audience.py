"""The sockets that one process has in one room. Its topic is the room's code."""

import logging
from collections.abc import Sequence
from functools import partial
from typing import Protocol, Self

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.utils import translation

from games.engine.refusal import Refusal
from games.live.audience import Audience, Close, Viewer
from games.live.writer import unavailable
from games.services import arrivals, nodes, store
from games.services.news import News, Snapshot
from games.table.events import Gesture, Knocked
from games.table.view import States
from games.timing import now_ms
from games.wording.names import name_of, names_at
from games.wording.sentences import say_in

logger = logging.getLogger(__name__)


class RoomViewer(Viewer, Protocol):
    looking_at: str | None
    """The id of the seat that it has turned to."""


class RoomAudience(Audience[RoomViewer]):
    snapshot: Snapshot | None = None
    """The latest that this process has heard of the room."""

    admit = staticmethod(arrivals.admit)

    @classmethod
    def out_of_date(cls, node: str, audiences: Sequence[Self]) -> list[Self]:
        stored = nodes.revisions(node)
        return [
            each
            for each in audiences
            if each.snapshot and each.snapshot.revision < stored.get(each.topic, 0)
        ]

    async def welcome(self, socket: str, viewer: RoomViewer, admitted: Snapshot) -> None:
        """A newcomer's snapshot may be ahead of the news, which the others would then never get."""
        self.viewers[socket] = viewer
        await self.show(*(self.viewers if self._remember(admitted) else [socket]))

    async def reload(self) -> None:
        try:
            news = News(self.topic, (), await database_sync_to_async(store.load)(self.topic))
        except Refusal:
            news = News(self.topic, (), closed=True)
        except DatabaseError:
            raise unavailable() from None
        await self.hear(news)

    async def sync(self, socket: str) -> None:
        """Send one socket the stored state; and everyone, if it is news to this process."""
        held = self.snapshot
        await self.reload()
        if self.snapshot is held:
            await self.show(socket)

    async def hear(self, news: News) -> None:
        if news.snapshot and self._remember(news.snapshot):
            await self.show(*self.viewers)
        for gesture in news.gestures:
            for viewer in list(self.viewers.values()):
                await _tell(viewer, _frame_for(gesture, viewer.language))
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
