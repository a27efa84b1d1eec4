"""Today's stranger, by each player's own calendar."""

from datetime import UTC, date, datetime, timedelta

import pytest

from accounts.models import Player
from games.models import Participant
from ladder import daily
from ladder.models import Duel
from tests.ladder.duelling import LOSS, WIN, Climber, play, secret_at

LATE_ON_THE_FIRST = datetime(2027, 3, 1, 23, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(LATE_ON_THE_FIRST)
    return time_machine


def day_at(code):
    return Duel.objects.get(room=code).day


def streak():
    return daily.today_of(Player.objects.get()).streak


def test_everyone_meets_the_same_habits_on_a_date(climber, clock):
    in_tokyo = secret_at(climber.live_in("Asia/Tokyo").duel("daily"))
    clock.shift(DAY)
    assert secret_at(Climber().live_in("America/Lima").duel("daily")) == in_tokyo


def test_the_habits_change_with_the_date_and_the_sites_key(settings):
    def fortnight():
        return [daily.secret_for(date(2027, 3, day)) for day in range(1, 15)]

    settings.SECRET_KEY = "one site"
    here = fortnight()
    assert len(set(here)) > 10
    settings.SECRET_KEY = "another site"
    assert fortnight() != here


@pytest.mark.parametrize(
    ("zone", "day"),
    [("Asia/Tokyo", 2), ("America/Lima", 1), ("Asia/Calcutta", 2), ("../etc", 1), ("undefined", 1)],
)
def test_the_date_is_the_browsers(climber, zone, day):
    code = climber.live_in(zone).play("W", kind="daily")
    assert day_at(code) == Participant.objects.get(seat=0).local_date == date(2027, 3, day)


@pytest.mark.parametrize("results", [WIN, LOSS, "F"])
def test_there_is_one_duel_a_day(climber, clock, results):
    code = climber.duel("daily")
    assert climber.duel("daily") == code
    play(code, results)
    assert climber.post("/daily/duel/").url == "/daily/"
    clock.shift(DAY)
    assert day_at(climber.duel("daily")) == date(2027, 3, 2)


def test_changing_the_zone_gives_no_second_try_at_a_date(climber, clock):
    climber.live_in("Asia/Tokyo").play(LOSS, kind="daily")
    climber.live_in("America/Lima").play(LOSS, kind="daily")
    assert climber.live_in("Asia/Tokyo").post("/daily/duel/").url == "/daily/"
    clock.shift(DAY)
    assert climber.live_in("America/Lima").post("/daily/duel/").url == "/daily/"
    assert Duel.objects.count() == 2


def test_a_duel_that_midnight_cut_short_is_finished_first_and_keeps_the_streak(climber, clock):
    code = climber.play("WL", kind="daily")
    clock.shift(DAY)
    assert "Finish yesterday’s duel" in climber.get("/").text
    assert climber.duel("daily") == code
    play(code, "LL")
    assert day_at(climber.play(WIN, kind="daily")) == date(2027, 3, 2)
    assert streak() == 2


@pytest.mark.parametrize(("results", "days"), [("", 1), ("WL", 2)])
def test_one_that_was_hardly_begun_or_long_left_is_not_in_the_way(climber, clock, results, days):
    climber.play(results, kind="daily")
    clock.shift(days * DAY)
    assert day_at(climber.duel("daily")) == date(2027, 3, 1 + days)


def test_signing_in_gives_no_second_try_either(climber):
    Climber().sign_up("ana").play(LOSS, kind="daily")
    climber.play("W", kind="daily")
    assert climber.sign_in("ana").post("/daily/duel/").url == "/daily/"


def test_a_streak_counts_days_won_or_lost_until_one_is_missed(climber, clock):
    for length, results in enumerate([WIN, LOSS, WIN]):
        assert climber.duel("daily")
        assert streak() == length
        climber.play(results, kind="daily")
        assert streak() == length + 1
        clock.shift(DAY)
    assert "Streak: 3 days" in climber.get("/").text
    clock.shift(DAY)
    assert streak() == 0


def test_the_text_to_share_tells_the_score_and_nothing_of_the_habits(climber):
    code = climber.play("WL", kind="daily")
    assert climber.name_the_tell(code).json()["share"] == ""
    play(code, "WWWW")
    shared = climber.report(code)["share"]
    assert shared.splitlines() == [
        "Old Maid: the stranger of 1 Mar 2027",
        "●○●●●●",
        "Won 5–1",
        "★ Named the tell",
        "Streak: 1 day",
        "http://testserver/daily/",
    ]
    assert shared in climber.get("/daily/").text


def test_the_stranger_is_no_part_of_the_climb(climber):
    climber.play(WIN, kind="daily")
    assert climber.climb() == {"cleared": 0, "lost": 0}
