"""Today's stranger, by each player's own calendar."""

from datetime import UTC, date, datetime, timedelta

import pytest

from accounts.models import Player
from games.models import Participant
from games.services import store
from ladder import daily
from ladder.models import Duel
from tests.ladder.duelling import LOSS, WIN, Climber, habits_at, play

LATE_ON_THE_FIRST = datetime(2027, 3, 1, 23, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(LATE_ON_THE_FIRST)
    return time_machine


def day_at(code):
    return Duel.objects.get(room=code).day


def test_everyone_meets_the_same_habits_and_deal_on_a_date(climber, clock):
    def puzzle(code):
        return habits_at(code), store.load(code).table.play.match.hands

    in_tokyo = puzzle(climber.live_in("Asia/Tokyo").duel("daily"))
    assert puzzle(Climber().live_in("America/Lima").duel("daily")) != in_tokyo
    clock.shift(DAY)
    assert puzzle(Climber().live_in("America/Lima").duel("daily")) == in_tokyo


def test_the_habits_change_with_the_date_and_the_sites_key(settings):
    def fortnight():
        return [daily.habits_for(date(2027, 3, day)) for day in range(1, 15)]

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
    assert climber.report(code)["onward"]["label"] == "Duel today’s stranger"
    assert "tomorrow" not in climber.get("/daily/").text
    assert day_at(climber.play(WIN, kind="daily")) == date(2027, 3, 2)
    assert "Streak: 2 days" in climber.get("/").text


@pytest.mark.parametrize(("results", "days"), [("", 1), ("WL", 2)])
def test_one_that_was_hardly_begun_or_long_left_is_not_in_the_way(climber, clock, results, days):
    climber.play(results, kind="daily")
    clock.shift(days * DAY)
    assert day_at(climber.duel("daily")) == date(2027, 3, 1 + days)


def test_signing_in_gives_no_second_try_either(climber):
    Climber().sign_up("ana").play(LOSS, kind="daily")
    unfinished = climber.play("W", kind="daily")
    assert climber.sign_in("ana").post("/daily/duel/").url == "/daily/"
    assert climber.get(f"/r/{unfinished}/").url == "/daily/"
    assert "Lost, with 1 win" in climber.get("/daily/").text


def test_of_two_unfinished_duels_for_a_date_only_the_further_goes_on(climber):
    behind = Climber().sign_up("ana").play("W", kind="daily")
    ahead = climber.play("LL", kind="daily")
    assert climber.sign_in("ana").duel("daily") == ahead
    assert climber.get(f"/r/{behind}/").url == "/daily/"


def test_the_text_to_share_tells_the_score_and_nothing_of_the_habits(climber):
    code = climber.play("WM", kind="daily")
    assert climber.report(code)["share"] == ""
    play(code, "LS")
    shared = climber.report(code)["share"]
    assert shared.splitlines() == [
        "Old Maid: the stranger of 1 Mar 2027",
        "●✕○★",
        "Won in 3 goes",
        "Streak: 1 day",
        "http://testserver/daily/",
    ]
    assert shared in climber.get("/daily/").text


def test_the_chart_counts_those_who_finished_on_the_day(climber, clock):
    for results in ("WS", "WWS", "WMS", LOSS, "F", "W"):
        Climber().play(results, kind="daily")
    cheat = Climber().play("WS", kind="daily")
    Player.objects.filter(duels__room=cheat).update(banned=True)
    assert "chart" not in climber.get("/daily/").context
    climber.play("LS", kind="daily")
    page = climber.get("/daily/")
    assert [bar.players for bar in page.context["chart"].bars] == [2, 2, 0, 0, 0, 0, 0, 2]
    assert "Your place today: 1 of 6" in page.text


def test_a_past_day_is_the_same_puzzle_played_once_and_for_no_streak(climber, clock):
    on_the_day = habits_at(Climber().duel("daily"))
    clock.shift(DAY)
    climber.play("WS", kind="daily")
    assert 'value="2027-03-01"' in climber.get("/daily/").text
    code = climber.duel("daily", day="2027-03-01")
    assert habits_at(code) == on_the_day
    assert climber.duel("daily", day="2027-03-01") == code
    play(code, "WS")
    page = climber.post("/daily/duel/", {"day": "2027-03-01"}, follow=True).text
    assert 'value="2027-03-01"' not in page
    assert "Streak: 1 day" in page


@pytest.mark.parametrize("day", ["2027-03-02", "2027-01-25", "yesterday", "0001-01-01"])
def test_a_day_that_is_not_in_the_calendar_is_refused(climber, day):
    page = climber.post("/daily/duel/", {"day": day}, follow=True)
    assert "That day is not in the calendar" in page.text
    assert not Player.objects.exists()


def test_the_stranger_is_no_part_of_the_climb(climber):
    climber.play(WIN, kind="daily")
    assert climber.climb() == {"cleared": 0, "lost": 0}
