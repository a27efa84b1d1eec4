"""Wakes the rooms whose time has come. A bot's turn is just a near deadline."""

import functools
import time
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from django.core.cache import cache
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.locks import players_fixed
from core.background import skip_if_running
from games.models import Connection, Room
from games.services import batches, metrics, nodes, store, uptime
from games.services.news import Snapshot, announce
from games.table import flow
from games.table.play import enforce_deadline
from games.table.rewind import SKEW_MS
from games.table.stored import decode
from games.timing import as_datetime, now_ms

MOST_PER_ROUND = 1000
LONGEST_SWEEP_SECONDS = 2
POSTPONEMENT = timedelta(seconds=30)
# With nothing due, the sweep still has to show that the site is up.
LONGEST_REST_MS = 700
SILENT_TOO_LONG_MS = 10_000
_SWEPT_AT = "swept-at"


@skip_if_running
def sweep() -> None:
    """Wake rooms until none is due."""
    try:
        began = now_ms()
        _wake_after_clock_change(began)
        _wake_due()
        cache.set(_SWEPT_AT, began, timeout=None)
    except Exception:
        uptime.interrupt()
        raise


def sweep_is_wanted() -> bool:
    return not _swept_within(LONGEST_REST_MS) or _any_due()


def being_swept() -> bool:
    return _swept_within(SILENT_TOO_LONG_MS)


def _swept_within(ms: int) -> bool:
    return bool(abs(now_ms() - cache.get(_SWEPT_AT, 0)) <= ms)


def _any_due() -> bool:
    return Room.objects.filter(due_at__lte=timezone.now()).exists()


def _wake_due() -> None:
    stop_at = time.monotonic() + LONGEST_SWEEP_SECONDS
    tried: dict[str, int] = {}
    while time.monotonic() < stop_at and _any_due():
        if not nodes.any_serving():
            # Nobody can move, so nobody's time runs out.
            uptime.interrupt()
            return
        due = _due_now()
        revisions = dict(due.order_by("due_at").values_list("code", "revision")[:MOST_PER_ROUND])
        # What is left may be locked by someone else.
        if revisions in ({}, tried):
            break
        _wake(due, list(revisions))
        tried = revisions
    uptime.confirm()


def _due_now() -> QuerySet[Room]:
    """A room waits while a process with a socket in it may be dead: until that renews, or goes."""
    due = Room.objects.filter(due_at__lte=timezone.now())
    if unheard := nodes.not_listening():
        in_doubt = Connection.objects.filter(node__in=unheard, node__seen_at__lt=OuterRef("due_at"))
        return due.exclude(Exists(in_doubt.filter(room=OuterRef("pk"))))
    return due


def _wake(rooms: QuerySet[Room], codes: Sequence[str]) -> None:
    """Those of `codes` that are still in `rooms`. One that fails holds up no other."""
    for batch in batches.of(codes):
        commit = partial(_wake_together, rooms, uptime.confirm())
        if failed := batches.together_or_alone(batch, commit):
            Room.objects.filter(code__in=failed).update(due_at=timezone.now() + POSTPONEMENT)


@players_fixed()
def _wake_together(rooms: QuerySet[Room], up_since: int, codes: Sequence[str]) -> None:
    unlocked = rooms.filter(code__in=codes).select_for_update(skip_locked=True, no_key=True)
    outages = functools.cache(partial(uptime.outages, up_since))
    drafts = []
    for room in unlocked.only("revision", "state", "due_at"):
        if room.due_at and (late := (timezone.now() - room.due_at).total_seconds()) >= 0:
            metrics.DEADLINE_LAG.observe(late)
        held = Snapshot(room.code, room.revision, decode(room.state))
        spared = outages() if held.table.slow else ()
        draft = store.draft(held, partial(enforce_deadline, up_since=up_since, outages=spared))
        if draft.after is held:
            store.reschedule(held, flow.due_at(held.table))
        drafts.append(draft)
    store.save(drafts)
    announce(*[draft.news for draft in drafts])


def _wake_after_clock_change(now: int) -> None:
    """Once the clock has been set back, rooms would wait for it to catch up."""
    swept_at, ahead = cache.get(_SWEPT_AT), now + SKEW_MS
    if swept_at is None or swept_at > ahead:
        waiting = Room.objects.filter(due_at__isnull=False, active_at__gt=as_datetime(ahead))
        _wake(waiting, list(waiting.values_list("code", flat=True)))
