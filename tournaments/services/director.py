"""Moves each running tournament on, whoever is or is not looking.

It remembers nothing. What is due follows from the rows and the records alone, and is worked out
again under the tournament's lock. So a crash loses no step, and two workers take none twice.
"""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from core.background import skip_if_running
from games.services import nodes, uptime
from games.table.clock import LONGEST_PAUSE_MS
from games.table.rewind import SKEW_MS
from games.timing import now_ms
from tournaments.models import Tournament
from tournaments.services import absences, attendance, heats, snapshots, stages
from tournaments.services.snapshots import TournamentSnapshot

logger = logging.getLogger(__name__)
ARRIVAL_MS = 20_000
BREAK_MS = 15_000
# In bluff play, two people can pass a card to and fro for ever.
LONGEST_STAGE_MS = 30 * 60_000
LONGEST_WAIT = timedelta(days=1)

Step = Callable[[], None]
# Built once, as beat asks twice a second.
_RUNNING = Tournament.objects.filter(finished_at=None, stage__gt=0).values_list("code", flat=True)


@skip_if_running
def sweep() -> None:
    codes = running()
    if codes and not nodes.any_serving():
        # Nobody can come, so nobody is late.
        uptime.interrupt()
        return
    for code in codes:
        _advance_or_log(code)


def running() -> list[str]:
    return list(_RUNNING.all())


def advance(code: str) -> None:
    """Take the step that is due, if one is. Until then it only reads."""
    snapshot = snapshots.current(code)
    attendance.note_those_at_tables(snapshot)
    if _step_due(snapshot):
        with snapshots.changing(code) as snapshot:
            if step := _step_due(snapshot):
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


def _step_due(snapshot: TournamentSnapshot) -> Step | None:
    tournament = snapshot.tournament
    if tournament.phase in ("entry", "finished"):
        return None
    if tournament.playing and not snapshot.unfinished:
        return partial(stages.end, snapshot)
    waited = now_ms() - _waiting_since(tournament)
    if waited < -SKEW_MS:
        # The clock has been set back.
        return partial(snapshots.update, snapshot, since=timezone.now())
    if tournament.paused and waited < LONGEST_PAUSE_MS:
        return None
    if absences.most_have_gone(snapshot):
        return _step_without_the_players(snapshot, waited)
    if tournament.paused or tournament.waiting:
        return partial(stages.hold, snapshot, None)
    if tournament.playing:
        return _step_at_the_tables(snapshot, waited)
    return partial(stages.begin_next, snapshot) if waited >= BREAK_MS else None


def _step_without_the_players(snapshot: TournamentSnapshot, waited: int) -> Step | None:
    tournament = snapshot.tournament
    if not tournament.waiting:
        return partial(stages.hold, snapshot, "waiting")
    # If the day ended while the site was down, they still get some minutes to come back.
    if timezone.now() - tournament.since >= LONGEST_WAIT and waited >= LONGEST_PAUSE_MS:
        return partial(stages.call_off, snapshot)
    if any(map(heats.clock_will_restart, heats.tables_at(snapshot.unfinished).values())):
        return partial(heats.hold, snapshot, "waiting")
    return None


def _step_at_the_tables(snapshot: TournamentSnapshot, waited: int) -> Step | None:
    tables = heats.tables_at(snapshot.unfinished)
    # By the operator, or because the site was off for a week.
    if closed := [each for each in snapshot.unfinished if each.room not in tables]:
        return partial(heats.abandon, closed)
    ready = [
        each
        for each in snapshot.unfinished
        if each.match is None
        and (waited >= ARRIVAL_MS or all(seat.connected for seat in tables[each.room].seats))
    ]

    def deal() -> None:
        present = attendance.present(snapshot, attendance.JUST_NOW_SECONDS)
        for each in heats.in_lock_order(ready):
            heats.deal(snapshot, each, tables[each.room], present)

    if ready:
        return deal
    return partial(heats.play_out, snapshot.unfinished) if waited >= LONGEST_STAGE_MS else None
