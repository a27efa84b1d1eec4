"""The sockets that one process has open to one tournament.

Fifty tables change all the time, so nothing is announced. One loop reads the tournament for all of
them, and sends each its state if that has changed. There is then no news to lose.
"""

import asyncio
import logging
from collections import defaultdict
from itertools import count
from typing import Any, Protocol

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.utils import translation

from accounts import identity
from games.live.audience import Close
from tournaments.live.states import Json, States
from tournaments.models import Tournament
from tournaments.services import attendance, heats, snapshots

logger = logging.getLogger(__name__)
READ_SECONDS = 0.5
# Each account's session costs a query.
READS_FOR_EACH_SESSION_CHECK = 4


class Viewer(Protocol):
    address: str
    language: str
    player: int | None
    session_key: str | None
    projector: bool
    onlooker: bool

    async def show(self, state: Json) -> None: ...

    async def close(self, code: Any = None) -> None: ...


audiences: dict[str, set[Viewer]] = {}
_loops: set[asyncio.Task[None]] = set()


def add(code: str, viewer: Viewer) -> None:
    if code not in audiences:
        audiences[code] = set()
        _loops.add(loop := asyncio.create_task(_follow(code)))
        loop.add_done_callback(_loops.discard)
    audiences[code].add(viewer)


def remove(code: str, viewer: Viewer) -> None:
    audiences.get(code, set()).discard(viewer)


async def _follow(code: str) -> None:
    reads = count(1)
    while viewers := list(audiences[code]):
        try:
            if next(reads) % READS_FOR_EACH_SESSION_CHECK == 0:
                for viewer in await _signed_out(viewers):
                    await viewer.close(Close.SIGNED_OUT)
            for viewer, state in await _states_for(code, viewers):
                await viewer.show(state)
        except Tournament.DoesNotExist:
            for viewer in viewers:
                await viewer.close(Close.UNKNOWN_ROOM)
        except DatabaseError as error:
            logger.warning("Tournament %s could not be read: %r", code, error)
        except Exception:
            logger.exception("Tournament %s could not be shown.", code)
        await asyncio.sleep(READ_SECONDS)
    del audiences[code]


def _read(code: str, viewers: list[Viewer]) -> list[tuple[Viewer, Json]]:
    snapshot = snapshots.current(code)
    attendance.note_open_pages(snapshot, [each.player for each in viewers])
    tables, present = heats.tables_at(snapshot.unfinished), attendance.present(snapshot)
    by_language = defaultdict(list)
    for each in viewers:
        by_language[each.language].append(each)
    found = []
    for language, readers in by_language.items():
        with translation.override(language):
            states = States(snapshot, tables, present)
            found += [(it, states.seen_by(it.player, projector=it.projector)) for it in readers]
    return found


def _whose_session_has_ended(viewers: list[Viewer]) -> list[Viewer]:
    known = [each for each in viewers if each.player]
    browsers = identity.browsers_with({each.session_key for each in known}) if known else {}
    return [each for each in known if browsers[each.session_key].player != each.player]


_signed_out = database_sync_to_async(_whose_session_has_ended, thread_sensitive=False)
_states_for = database_sync_to_async(_read, thread_sensitive=False)
