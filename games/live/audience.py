"""The sockets that one process has open to one topic, such as a room or a tournament."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, Generic, Protocol, Self, TypeVar

from games.engine.refusal import Refusal
from games.services.arrivals import Visit
from games.services.news import News


class Close(IntEnum):
    SIGNED_OUT = 4001
    RECONNECT = 4012
    UNKNOWN_ROOM = 4404
    EXPIRED = 4410
    LIMIT = 4429


class Viewer(Protocol):
    language: str

    async def send_frame(self, frame: object) -> None: ...

    async def turn_away(self, refusal: Refusal) -> None: ...

    async def close(self, code: Any = None) -> None: ...


_V = TypeVar("_V", bound=Viewer)


class Audience(ABC, Generic[_V]):
    """All that the hub needs to know of a kind of topic."""

    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.viewers: dict[str, _V] = {}
        self.expected: set[str] = set()
        """Sockets that are on their way in. The audience hears news for them meanwhile."""

    @staticmethod
    @abstractmethod
    def admit(node: str, visits: Sequence[Visit]) -> Sequence[tuple[Any, News] | Exception]:
        """Runs in a transaction on the writing thread. See `arrivals.Crowd`."""

    @classmethod
    @abstractmethod
    def out_of_date(cls, node: str, audiences: Sequence[Self]) -> list[Self]:
        """Those that are behind the database. Runs on a thread, at each of the hub's heartbeats."""

    @abstractmethod
    async def welcome(self, socket: str, viewer: _V, admitted: Any) -> None:
        """Add a viewer, and send it the state. `admitted` is what `admit` gave for it."""

    @abstractmethod
    async def hear(self, news: News) -> None:
        """Every move in the process waits for this, so it must not wait for the database."""

    @abstractmethod
    async def reload(self) -> None:
        """Show the viewers what is stored."""
