"""Streaks of daily duels."""

from datetime import UTC, datetime, timedelta
from unittest.mock import Mock
from zoneinfo import ZoneInfo

import pytest

from accounts.models import Player
from ladder import daily
from ladder.models import Duel
from tests.ladder.duelling import LOSS, WIN, Climber, play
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


def test_a_day_that_was_only_opened_adds_nothing_when_it_is_played_days_later(climber, clock):
    opened = []
    for _ in range(3):
        opened.append(climber.duel("daily"))
        clock.shift(DAY)
    climber.play("WS", kind="daily")
    for code in opened:
        play(code, "WS")
    assert streak() == 2


def test_a_guest_that_gave_up_first_takes_no_day_from_the_account(climber, clock):
    climber.play("F", kind="daily")
    clock.shift(timedelta(hours=1))
    Climber().sign_up("ana").play("WS", kind="daily")
    climber.sign_in("ana")
    assert streak() == 1


def test_a_guests_late_duel_does_not_displace_the_one_that_midnight_cut_short(climber, clock):
    begun = Climber().sign_up("ana").play("W", kind="daily")
    clock.shift(DAY)
    play(climber.duel("daily", day="2027-03-01"), "WW")
    assert climber.sign_in("ana").play("S", kind="daily") == begun
    assert streak() == 1


@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
def test_every_day_that_had_ended_under_the_release_still_counts(climber, clock):
    climber.live_in(AUCKLAND)
    opened = []
    for _ in range(5):
        opened.append(climber.duel("daily"))
        clock.shift(DAY)
    for code, results in zip(opened, ["WWWWLL", WIN, LOSS, "F", "WF"], strict=True):
        play(code, results)
    with as_of("ladder", "0002_best_climb"):
        pass
    climber.play("WS", kind="daily")
    assert streak() == 5


def play_days(climber, clock, days):
    for _ in range(days):
        clock.shift(DAY)
        climber.play("WS", kind="daily")


def test_home_reads_no_more_duels_however_many_there_have_been(climber, clock, monkeypatch):
    def duels_read():
        # The first visit may also tell a guest what they have at stake.
        climber.get("/")
        with monkeypatch.context() as patch:
            patch.setattr(Duel, "from_db", spy := Mock(wraps=Duel.from_db))
            climber.get("/")
        return spy.call_count

    counts = []
    for _ in range(2):
        play_days(climber, clock, 4)
        for _ in range(3):
            climber.play("F")
        # As after an upgrade or a merge.
        Duel.objects.update(streak=None)
        counts.append(duels_read())
    assert (counts, streak()) == ([5, 5], 8)


def test_a_guests_days_fill_the_gap_in_a_streak_that_was_settled(climber, clock):
    account = Climber().sign_up("ana")
    play_days(account, clock, 2)
    play_days(climber, clock, 1)
    play_days(account, clock, 4)
    climber.sign_in("ana")
    assert streak() == 7
