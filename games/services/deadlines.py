"""Wakes the rooms whose time has come. A bot's turn is just a near deadline."""

import time
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from accounts.locks import players_fixed
from core.priority import urgent_work
from games.models import Heartbeat, Room
from games.services import batches, metrics, nodes, store, uptime
from games.services.news import Snapshot, announce
from games.table import flow
from games.table.play import enforce_deadline
from games.table.rewind import SKEW_MS
from games.table.stored import decode

MOST_PER_ROUND = 1000
LONGEST_SWEEP_SECONDS = 2
POSTPONEMENT = timedelta(seconds=30)
HEARTBEAT = timedelta(seconds=2)
SILENT_TOO_LONG = timedelta(seconds=10)
_JOB = "deadlines"


def sweep() -> None:
    """Wake rooms until none is due. A tick that finds this process already at it does nothing."""
    if not urgent_work.acquire(blocking=False):
        return
    try:
        _leave_heartbeat()
        _wake_due()
    except Exception:
        uptime.interrupt()
        raise
    finally:
        urgent_work.release()


def being_swept() -> bool:
    now = timezone.now()
    lately = (now - SILENT_TOO_LONG, now + SILENT_TOO_LONG)
    return Heartbeat.objects.filter(job=_JOB, at__range=lately).exists()


def _wake_due() -> None:
    stop_at = time.monotonic() + LONGEST_SWEEP_SECONDS
    tried: dict[str, int] = {}
    while time.monotonic() < stop_at:
        due = Room.objects.filter(due_at__lte=timezone.now())
        revisions = dict(due.order_by("due_at").values_list("code", "revision")[:MOST_PER_ROUND])
        # What is left may be locked by someone else.
        if revisions in ({}, tried):
            break
        if not nodes.any_serving():
            # Nobody can move, so nobody's time runs out.
            uptime.interrupt()
            return
        _wake(due, list(revisions))
        tried = revisions
    uptime.confirm()


def _wake(rooms: QuerySet[Room], codes: Sequence[str]) -> None:
    """Those of `codes` that are still in `rooms`. One that fails holds up no other."""
    for batch in batches.of(codes):
        commit = partial(_wake_together, rooms, uptime.confirm())
        if failed := batches.together_or_alone(batch, commit):
            Room.objects.filter(code__in=failed).update(due_at=timezone.now() + POSTPONEMENT)


@players_fixed()
def _wake_together(rooms: QuerySet[Room], up_since: int, codes: Sequence[str]) -> None:
    unlocked = rooms.filter(code__in=codes).select_for_update(skip_locked=True, no_key=True)
    enforce = partial(enforce_deadline, up_since=up_since)
    news = []
    for room in unlocked.only("revision", "state", "due_at"):
        if room.due_at and (late := (timezone.now() - room.due_at).total_seconds()) >= 0:
            metrics.DEADLINE_LAG.observe(late)
        held = Snapshot(room.code, room.revision, decode(room.state))
        snapshot, item = store.commit(room.code, enforce, held)
        if snapshot.revision == held.revision:
            store.reschedule(snapshot, flow.due_at(snapshot.table))
        news.append(item)
    announce(*news)


def _leave_heartbeat() -> None:
    now = timezone.now()
    heartbeat, _ = Heartbeat.objects.get_or_create(job=_JOB, defaults={"at": now})
    if heartbeat.at > now + timedelta(milliseconds=SKEW_MS):
        # The clock has been set back, and rooms would wait for it to catch up.
        waiting = Room.objects.filter(due_at__isnull=False)
        _wake(waiting, list(waiting.values_list("code", flat=True)))
    if abs(now - heartbeat.at) >= HEARTBEAT:
        Heartbeat.objects.filter(job=_JOB).update(at=now)
