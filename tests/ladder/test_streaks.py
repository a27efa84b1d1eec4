"""Streaks of daily duels."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from accounts.models import Player
from ladder import daily
from tests.ladder.duelling import LOSS, WIN
from tests.support.migrations import as_of

DAY = timedelta(days=1)
AUCKLAND, HONOLULU, LONDON = "Pacific/Auckland", "Pacific/Honolulu", "Europe/London"


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC))
    return time_machine


def streak():
    return daily.today_of(Player.objects.get()).streak


def test_it_counts_days_won_or_lost_until_one_is_missed(climber, clock):
    for length, results in enumerate([WIN, LOSS, "WS"]):
        assert climber.duel("daily")
        assert streak() == length
        climber.play(results, kind="daily")
        assert streak() == length + 1
        clock.shift(DAY)
    assert "Streak: 3 days" in climber.get("/").text
    clock.shift(DAY)
    assert streak() == 0


@pytest.mark.parametrize("results", ["F", "WWWF"])
def test_giving_up_earns_no_day(climber, results):
    code = climber.play(results, kind="daily")
    assert streak() == 0
    assert "Gave up" in climber.report(code)["share"].splitlines()


@pytest.mark.parametrize(
    ("journey", "length"),
    [
        # West over the date line, so that the 2nd never comes.
        ([(HONOLULU, 1, 20), (AUCKLAND, 3, 20), (AUCKLAND, 4, 9)], 3),
        # East over it, so that the 2nd comes twice.
        ([(AUCKLAND, 1, 9), (AUCKLAND, 2, 9), (HONOLULU, 3, 20)], 3),
        # A date that was left behind is played after the one that follows it.
        ([(AUCKLAND, 2, 9), (HONOLULU, 1, 20), (HONOLULU, 3, 9)], 3),
        # The 2nd is spent in the air, and has not ended at home.
        ([(LONDON, 1, 20), (AUCKLAND, 3, 8)], 2),
        ([(LONDON, 1, 20), (AUCKLAND, 4, 20)], 1),
        ([(AUCKLAND, 1, 9), (HONOLULU, 3, 9)], 1),
    ],
)
def test_it_holds_whichever_way_its_player_travels(climber, clock, journey, length):
    for zone, day, hour in journey:
        clock.move_to(datetime(2027, 3, day, hour, tzinfo=ZoneInfo(zone)).timestamp())
        climber.live_in(zone).play("WS", kind="daily")
    assert streak() == length


@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
def test_a_day_that_was_given_up_under_the_release_still_counts(climber, clock):
    climber.live_in(AUCKLAND).play("F", kind="daily")
    with as_of("ladder", "0002_best_climb"):
        pass
    clock.shift(DAY)
    climber.play("WS", kind="daily")
    assert streak() == 2
