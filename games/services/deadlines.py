"""Wakes the rooms whose time has come. A bot's turn is just a near deadline."""

import logging
import threading
import time
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from games.models import Heartbeat, Room
from games.services import metrics, store
from games.services.news import News, Snapshot, announce
from games.table import flow
from games.table.play import enforce_deadline
from games.table.state import decode

logger = logging.getLogger(__name__)
ROOMS_PER_COMMIT = 50
LONGEST_SWEEP_SECONDS = 2
GIVE_WAY_SECONDS = 0.03
POSTPONEMENT = timedelta(seconds=30)
HEARTBEAT = timedelta(seconds=2)
SILENT_TOO_LONG = timedelta(seconds=10)
_JOB = "deadlines"
_sweeping = threading.Lock()


def sweep() -> None:
    """Wake rooms until none is due. A tick that finds this process already at it does nothing."""
    if not _sweeping.acquire(blocking=False):
        return
    try:
        _leave_heartbeat()
        stop_at = time.monotonic() + LONGEST_SWEEP_SECONDS
        due = Room.objects.filter(due_at__isnull=False)
        while time.monotonic() < stop_at and due.filter(due_at__lte=timezone.now()).exists():
            if not _wake_some():
                return
    finally:
        _sweeping.release()


def give_way() -> None:
    """For long jobs to call often: it pauses, but only while this process is sweeping.

    After each of its queries, a sweep would otherwise wait for the job to let go of the
    interpreter, or of SQLite's write lock.
    """
    if _sweeping.locked():
        time.sleep(GIVE_WAY_SECONDS)


def being_swept() -> bool:
    return Heartbeat.objects.filter(job=_JOB, at__gte=timezone.now() - SILENT_TOO_LONG).exists()


@transaction.atomic
def _wake_some() -> int:
    rooms = (
        Room.objects.filter(due_at__lte=timezone.now())
        .select_for_update(skip_locked=True, no_key=True)
        .order_by("due_at")
        .values_list("code", "revision", "state", "due_at")[:ROOMS_PER_COMMIT]
    )
    news = [_wake(*room) for room in rooms]
    announce(*news)
    return len(news)


def _wake(code: str, revision: int, state: str, due_at: datetime | None) -> News:
    assert due_at is not None
    metrics.DEADLINE_LAG.observe((timezone.now() - due_at).total_seconds())
    try:
        with transaction.atomic():
            held = Snapshot(code, revision, decode(state))
            snapshot, news = store.commit(code, enforce_deadline, held)
            if snapshot.revision == revision:
                store.reschedule(snapshot, flow.due_at(snapshot.table))
            return news
    except (InterfaceError, OperationalError):
        raise
    except Exception:
        logger.exception("Room %s failed at its deadline, and is postponed.", code)
        Room.objects.filter(code=code).update(due_at=timezone.now() + POSTPONEMENT)
        return News(code, ())


def _leave_heartbeat() -> None:
    now = timezone.now()
    heartbeat, _ = Heartbeat.objects.get_or_create(job=_JOB, defaults={"at": now})
    if abs(now - heartbeat.at) >= HEARTBEAT:
        Heartbeat.objects.filter(job=_JOB).update(at=now)
