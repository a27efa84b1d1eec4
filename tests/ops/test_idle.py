"""A site with nothing to do does nothing, and is ready the moment that it has."""

import time
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from config.celery import app
from games.models import Room
from games.services import deadlines, rooms
from games.table.state import Options
from server.celery.broker import Scheduler
from tests.support.matches import guest
from tests.support.waiting import eventually

SWEEP, DIRECT = "games.tasks.sweep_deadlines", "tournaments.tasks.direct"


@pytest.fixture
def queued(db, monkeypatch):
    """Which of the two frequent tasks beat would queue at this moment."""
    app.loader.import_default_modules()
    beat, tasks = Scheduler(app), []
    monkeypatch.setattr(beat, "apply_async", lambda entry, **options: tasks.append(entry.task))

    def tick():
        tasks.clear()
        for name in (SWEEP, DIRECT):
            beat.apply_entry(beat.schedule[name])
        return tasks

    return tick


def test_beat_queues_a_sweep_when_a_room_is_due_or_the_last_is_old(queued, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    rooms.open_room(guest(), Options(60))
    assert queued() == [SWEEP]
    deadlines.sweep()
    assert queued() == []
    Room.objects.update(due_at=timezone.now())
    assert queued() == [SWEEP]
    deadlines.sweep()
    assert queued() == []
    time_machine.shift(timedelta(seconds=1))
    assert queued() == [SWEEP]


@pytest.mark.drill
@pytest.mark.cluster
def test_nothing_is_written_while_people_only_sit_at_a_table(own_site):
    site = own_site(DATABASE_URL="")
    site.table(2)
    folder = Path(site.settings["OLDMAID_DATA_DIR"])

    def stays_untouched():
        before = last_written(folder)
        # Longer than any heartbeat or lease.
        time.sleep(3)
        return last_written(folder) == before

    eventually(stays_untouched)
    assert site.is_healthy()


def last_written(folder):
    files = [folder / "oldmaid.sqlite3", folder / "oldmaid.sqlite3-wal"]
    return [file.stat().st_mtime_ns for file in files]
