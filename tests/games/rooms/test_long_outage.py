"""A slow turn lasts its whole limit of the site being up."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games import timing
from games.models import Uptime
from games.services import deadlines, uptime
from games.services.open_seats import seek
from tests.support.by_turns import table_at
from tests.support.matches import guest

pytestmark = pytest.mark.django_db
HOUR = timedelta(hours=1)


@pytest.fixture
def code(time_machine, monkeypatch):
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(timing, "_CHANCE", Random(1))
    # In place of the sweeps that would keep the stretch alive.
    monkeypatch.setattr(uptime, "LONGEST_GAP_SECONDS", 10**7)
    Uptime.objects.all().delete()
    uptime.interrupt()
    uptime.confirm()
    seek(guest())
    code = seek(guest())
    uptime.store_stretch()
    yield code
    uptime.interrupt()


@pytest.fixture
def live_through(time_machine):
    def live_through(*, up, down=timedelta()):
        time_machine.shift(up)
        deadlines.sweep()
        uptime.store_stretch()
        if down:
            uptime.interrupt()
            time_machine.shift(down)
            deadlines.sweep()

    return live_through


def misses(code):
    return sum(seat.timeouts_in_a_row for seat in table_at(code).seats)


def test_a_quick_restart_changes_no_deadline(code, live_through):
    restart = timedelta(seconds=30)
    live_through(up=HOUR, down=restart)
    live_through(up=23 * HOUR - restart)
    assert misses(code) == 1


def test_outages_that_end_before_the_deadline_are_given_back(code, live_through):
    live_through(up=HOUR, down=10 * HOUR)
    live_through(up=HOUR, down=11 * HOUR)
    live_through(up=HOUR)
    assert misses(code) == 0
    live_through(up=21 * HOUR)
    assert misses(code) == 1


def test_a_deadline_in_an_outage_of_weeks_starts_the_turn_again(code, live_through):
    live_through(up=23 * HOUR, down=500 * HOUR)
    assert table_at(code).play.clock.deadline == timing.now_ms() + 86_400_000
    live_through(up=24 * HOUR)
    assert misses(code) == 1


def test_old_stretches_and_those_of_a_clock_that_was_wrong_are_dropped(code, live_through):
    for _ in range(12):
        live_through(up=timedelta(minutes=1), down=24 * HOUR)
    assert Uptime.objects.count() <= 8
    live_through(up=-1000 * HOUR)
    assert list(Uptime.objects.values_list("since", "until")) == [(timing.now_ms(),) * 2]
