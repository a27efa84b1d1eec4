"""The sockets that one process has open to one tournament. Its topic is its `occasion`."""

import asyncio
import logging
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol, Self

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.db.models import Sum
from django.utils import translation
from more_itertools import map_reduce

from games.live.audience import Audience, Viewer
from games.models import Connection, Room
from games.services.arrivals import Visit
from games.services.news import News
from tournaments.live.states import Json, States
from tournaments.models import Tournament
from tournaments.services import arrivals, attendance, director, heats, snapshots
from tournaments.services.snapshots import TournamentSnapshot

logger = logging.getLogger(__name__)
# Fifty tables change all the time. Whatever is heard during this rest shares the next states.
REST_SECONDS = 0.5


class Page(Viewer, Protocol):
    visit: Visit

    async def show(self, state: Json) -> None: ...


class _Version(NamedTuple):
    """All that the states depend on. It costs far less to read than they do to build."""

    snapshot: TournamentSnapshot
    table_revisions: int | None
    players: Mapping[str, int | None]
    """By socket."""
    present: set[int]
    break_ends_at: int | None
    organiser_online: bool
    """Looked up only while a claim waits for them."""


class TournamentAudience(Audience[Page]):
    def __init__(self, occasion: str, code: str) -> None:
        super().__init__(occasion)
        self._code = code
        self._shown: _Version | None = None
        self._stale = False
        self._showing: asyncio.Task[None] | None = None

    @staticmethod
    def admit(node: str, visits: Sequence[Visit]) -> Sequence[tuple[None, News] | Exception]:
        return arrivals.TournamentCrowd(node, visits).admit()

    @classmethod
    def out_of_date(cls, node: str, audiences: Sequence[Self]) -> list[Self]:
        """This also notices who has come or gone, of which there is no news: it goes by time."""
        return [each for each in audiences if not each._is_current()]

    async def welcome(self, socket: str, viewer: Page, admitted: None) -> None:
        self.viewers[socket] = viewer
        await self.reload()

    async def hear(self, news: News) -> None:
        await self.reload()

    async def reload(self) -> None:
        self._stale = True
        if self._showing is None or self._showing.done():
            self._showing = asyncio.create_task(self._show_while_stale())

    def _is_current(self) -> bool:
        try:
            return _note_pages_and_read(self._code, list(self.viewers)) == self._shown
        except DatabaseError:
            raise
        except Exception:
            # Reloading meets the same fault, and deals with it.
            return False

    async def _show_while_stale(self) -> None:
        while self._stale and (pages := dict(self.viewers)):
            self._stale = False
            try:
                version, states = await _states_for(self._code, pages)
                for socket, state in states.items():
                    await pages[socket].show(state)
                self._shown = version
            except Tournament.DoesNotExist:
                for page in pages.values():
                    await page.turn_away(arrivals.unknown())
            except DatabaseError as error:
                logger.warning("Tournament %s could not be read: %r", self._code, error)
            except Exception:
                logger.exception("Tournament %s could not be shown.", self._code)
            await asyncio.sleep(REST_SECONDS)


def _note_pages_and_read(code: str, sockets: Collection[str]) -> _Version:
    """An open page keeps its entrant present."""
    snapshot = snapshots.current(code)
    stored = dict(Connection.objects.filter(room=code).values_list("id", "player"))
    players = {socket: stored[socket] for socket in sockets if socket in stored}
    attendance.note_open_pages(snapshot, players.values())
    tables = Room.objects.filter(code__in=[each.room for each in snapshot.unfinished])
    return _Version(
        snapshot,
        tables.aggregate(sum=Sum("revision"))["sum"],
        players,
        attendance.present(snapshot),
        director.break_ends_at(snapshot.tournament),
        bool(snapshot.waiting_claims) and attendance.organiser_is_online(snapshot),
    )


def _build_states(code: str, pages: Mapping[str, Page]) -> tuple[_Version, dict[str, Json]]:
    version = _note_pages_and_read(code, pages)
    tables, by_socket = heats.tables_at(version.snapshot.unfinished), {}
    for language, sockets in map_reduce(version.players, lambda it: pages[it].language).items():
        with translation.override(language):
            states = States(
                version.snapshot, tables, version.present, organiser_online=version.organiser_online
            )
            for socket in sockets:
                projector = pages[socket].visit.screen
                by_socket[socket] = states.seen_by(version.players[socket], projector=projector)
    return version, by_socket


_states_for = database_sync_to_async(_build_states, thread_sensitive=False)
