"""Moves each running tournament on, whoever is or is not looking.

It remembers nothing. What is due follows from the rows and the records alone, and is worked out
again under the tournament's lock. So a crash loses no step, and two workers take none twice.
"""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from core import sql
from games.services import nodes, uptime
from games.table.clock import LONGEST_PAUSE_MS
from games.table.rewind import SKEW_MS
from games.timing import now_ms
from tournaments.models import Tournament
from tournaments.services import absences, attendance, heats, sheets, stages
from tournaments.services.sheets import Sheet

logger = logging.getLogger(__name__)
ARRIVAL_MS = 20_000
BREAK_MS = 15_000
# In bluff play, two people can pass a card to and fro for ever.
LONGEST_STAGE_MS = 30 * 60_000
LONGEST_WAIT = timedelta(days=1)

Step = Callable[[], None]
_sweeping = threading.Lock()


def sweep() -> None:
    """A tick that finds this process already at it does nothing."""
    if not _sweeping.acquire(blocking=False):
        return
    try:
        codes = running()
        if codes and not nodes.any_serving():
            # Nobody can come, so nobody is late.
            uptime.interrupt()
            return
        for code in codes:
            _advance_or_log(code)
    finally:
        _sweeping.release()


def running() -> list[str]:
    select = "SELECT code FROM tournaments_tournament WHERE finished_at IS NULL AND stage > 0"
    return [code for (code,) in sql.rows(select)]


def advance(code: str) -> None:
    """Take the step that is due, if one is. Until then it only reads."""
    sheet = sheets.current(code)
    attendance.note_those_at_tables(sheet)
    if _step_due(sheet):
        with sheets.changing(code) as sheet:
            if step := _step_due(sheet):
                step()


def break_ends_at(tournament: Tournament) -> int | None:
    resting = tournament.phase in ("rounds", "final") and not tournament.playing
    held = tournament.paused or tournament.waiting
    return _waiting_since(tournament) + BREAK_MS if resting and not held else None


def _advance_or_log(code: str) -> None:
    try:
        advance(code)
    except (InterfaceError, OperationalError):
        raise
    except Exception:
        logger.exception("Tournament %s could not be moved on.", code)


def _waiting_since(tournament: Tournament) -> int:
    """After an outage every wait begins again."""
    return max(int(tournament.since.timestamp() * 1000), uptime.up_since())


def _step_due(sheet: Sheet) -> Step | None:
    tournament = sheet.tournament
    if tournament.phase in ("entry", "finished"):
        return None
    if tournament.playing and not sheet.unfinished:
        return partial(stages.end, sheet)
    waited = now_ms() - _waiting_since(tournament)
    if waited < -SKEW_MS:
        # The clock has been set back.
        return partial(sheets.update, sheet, since=timezone.now())
    if tournament.paused and waited < LONGEST_PAUSE_MS:
        return None
    if absences.most_have_gone(sheet):
        return _step_without_the_players(sheet, waited)
    if tournament.paused or tournament.waiting:
        return partial(stages.hold, sheet, None)
    if tournament.playing:
        return _step_at_the_tables(sheet, waited)
    return partial(stages.begin_next, sheet) if waited >= BREAK_MS else None


def _step_without_the_players(sheet: Sheet, waited: int) -> Step | None:
    tournament = sheet.tournament
    if not tournament.waiting:
        return partial(stages.hold, sheet, "waiting")
    # If the day ended while the site was down, they still get some minutes to come back.
    if timezone.now() - tournament.since >= LONGEST_WAIT and waited >= LONGEST_PAUSE_MS:
        return partial(stages.call_off, sheet)
    if any(map(heats.clock_will_restart, heats.tables_at(sheet.unfinished).values())):
        return partial(heats.hold, sheet, "waiting")
    return None


def _step_at_the_tables(sheet: Sheet, waited: int) -> Step | None:
    tables = heats.tables_at(sheet.unfinished)
    # By the operator, or because the site was off for a week.
    if closed := [each for each in sheet.unfinished if each.room not in tables]:
        return partial(heats.abandon, closed)
    ready = [
        each
        for each in sheet.unfinished
        if each.match is None
        and (waited >= ARRIVAL_MS or all(seat.connected for seat in tables[each.room].seats))
    ]

    def deal() -> None:
        present = attendance.present(sheet, attendance.JUST_NOW_SECONDS)
        for each in heats.in_lock_order(ready):
            heats.deal(sheet, each, tables[each.room], present)

    if ready:
        return deal
    return partial(heats.play_out, sheet.unfinished) if waited >= LONGEST_STAGE_MS else None
