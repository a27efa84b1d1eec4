"""The gauntlet's boards and its weekly winners, from runs played through the real routes."""

import json
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Player, User
from badges.models import Award
from games import timing
from leaderboard import editions, rows
from leaderboard.models import GauntletEntry, WeekWinner
from tests.ladder.duelling import Climber
from tests.support.matches import CHANCE

MONDAY = datetime(2027, 3, 1, tzinfo=UTC)
NEXT_MONDAY = MONDAY + timedelta(weeks=1)
CLEAN, SCRATCHED, LOST = "WS", "LS", "LLL"


@pytest.fixture(autouse=True)
def _midweek(db, monkeypatch, time_machine):
    monkeypatch.setattr(timing, "_CHANCE", CHANCE)
    time_machine.move_to(MONDAY + timedelta(days=2))


def runner(username, *duels):
    """A browser that has played these duels of the gauntlet. With no username it is a guest."""
    browser = Climber().sign_up(username) if username else Climber()
    if duels:
        browser.play(*duels, kind="gauntlet")
    return browser


def on_show(**query):
    entries = Client().get("/leaderboard/gauntlet.json", query).json()["entries"]
    return [(each["rank"], each["username"], each["beaten"]) for each in entries]


def board(**query):
    editions.refresh()
    return on_show(**query)


def change(username, **fields):
    Player.objects.filter(user__username=username).update(**fields)


def badge_holders():
    editions.refresh()
    held = Award.objects.filter(slug="gauntlet-week")
    return dict(held.values_list("player__user__username", "earned_at"))


def test_the_leaderboard_opens_on_the_gauntlet_and_an_empty_one_says_what_to_do(client):
    page = client.get("/leaderboard/")
    for words in ("Nobody is ranked this week yet", "Beating one stranger is enough", "Sign up"):
        assertContains(page, words)
    assertContains(page, 'action="/gauntlet/duel/"')
    assertNotContains(page, "luck")
    tabs = [page.text.index(f'href="?mode={mode}"') for mode in ("gauntlet", "bluff", "blind")]
    assert tabs == sorted(tabs)


def test_an_empty_board_does_not_ask_for_a_stranger_of_a_guest_who_has_beaten_one(client):
    assertContains(client.get("/leaderboard/"), "Beat one stranger")
    page = runner(None, CLEAN).get("/leaderboard/")
    assertContains(page, "Nobody is ranked this week yet")
    assertNotContains(page, "Beat one stranger")


def test_one_player_alone_enters_with_a_run_that_is_still_going():
    ana = runner("ana", CLEAN, "WWWWW", "W")
    assertContains(ana.get("/leaderboard/"), "has not caught up with this run")
    editions.refresh()
    assert Client().get("/leaderboard/gauntlet.json").json() == {
        "entries": [{"rank": 1, "username": "ana", "beaten": 2}],
        "page": 1,
        "pages": 1,
    }
    page = ana.get("/leaderboard/")
    assertContains(page, "You are 1st of 1")
    assertContains(page, "Continue your run")
    assertNotContains(page, "has not caught up")
    assert Client().get("/leaderboard.json").json()["entries"] == []


def test_more_strangers_come_first_then_fewer_lives_lost_and_equals_share_a_rank():
    runner("ana", SCRATCHED)
    runner("dee", CLEAN, LOST)
    runner("cy", CLEAN)
    runner("ben", "LMS", SCRATCHED)
    assert board() == [(1, "ben", 2), (2, "dee", 1), (2, "cy", 1), (4, "ana", 1)]
    assertContains(Client().get("/leaderboard/"), "3 lives lost")


def test_only_an_accounts_best_run_is_listed_and_only_if_it_beat_someone():
    runner("ana", SCRATCHED, "F", CLEAN, CLEAN, "F", CLEAN)
    runner("ben", LOST, "WWWW")
    runner("cy").play(CLEAN, kind="ladder")
    runner("dee").play(CLEAN, kind="daily")
    runner(None, CLEAN)
    assert board() == board(period="all") == [(1, "ana", 2)]


def test_the_boards_are_worked_out_again_only_when_an_account_beats_a_stranger():
    ana = runner("ana")
    editions.refresh()
    for results, matters in [("WWWW", False), ("W", True), ("LM", False), ("S", True)]:
        ana.play(results, kind="gauntlet")
        assert editions.refresh() is matters
    runner(None, CLEAN)
    assert not editions.refresh()


def test_a_guest_sees_where_they_would_stand_and_takes_that_place_on_signing_up():
    runner("ana", CLEAN, CLEAN)
    runner("ben", SCRATCHED)
    guest = runner(None, CLEAN)
    editions.refresh()
    for path in ("/leaderboard/", "/leaderboard/?period=all", "/gauntlet/"):
        assertContains(guest.get(path), "You would be 2nd of 3")
    guest.sign_up("cy")
    assert board() == [(1, "ana", 2), (2, "cy", 1), (3, "ben", 1)]


def test_signing_in_brings_a_guests_better_run():
    runner("ana", CLEAN)
    guest = runner(None, CLEAN, CLEAN, "F")
    assert board() == [(1, "ana", 1)]
    guest.sign_in("ana")
    assert board() == [(1, "ana", 2)]


@pytest.mark.parametrize("flag", ["private", "banned"])
def test_a_private_profile_or_a_ban_leaves_at_once_and_ranks_close_up(flag):
    runner("Zelda", CLEAN)
    ben = runner("ben", SCRATCHED)
    editions.refresh()
    change("Zelda", **{flag: True})
    assert on_show() == on_show(period="all") == [(1, "ben", 1)]
    for path in ("/leaderboard/", "/gauntlet/", "/leaderboard/report/?mode=gauntlet"):
        assertNotContains(ben.get(path), "Zelda")
    assertContains(ben.get("/leaderboard/"), "You are 1st of 1")
    change("Zelda", **{flag: False})
    assert on_show() == [(1, "Zelda", 1), (2, "ben", 1)]
    assertContains(ben.get("/leaderboard/report/?mode=gauntlet"), "Zelda")


def test_a_private_player_sees_where_they_would_stand_and_why_they_do_not():
    ana = runner("ana", CLEAN)
    change("ana", private=True)
    for words in ("You would be 1st of 1", "Your profile is private."):
        assertContains(ana.get("/leaderboard/"), words)


def test_a_run_belongs_to_the_week_in_which_it_began(time_machine):
    time_machine.move_to(NEXT_MONDAY - timedelta(minutes=10))
    ana = runner("ana", CLEAN)
    assert board() == [(1, "ana", 1)]
    time_machine.move_to(NEXT_MONDAY)
    assert on_show() == []
    ana.play(CLEAN, kind="gauntlet")
    runner("ben", CLEAN)
    assert board(period="week") == [(1, "ben", 1)]
    assert board(period="all") == [(1, "ana", 2), (2, "ben", 1)]
    paths = ("/leaderboard/", "/gauntlet/", "/leaderboard/?period=all")
    assert ["began before this week" in ana.get(it).text for it in paths] == [True, True, False]


def test_a_long_board_has_pages(monkeypatch):
    monkeypatch.setattr(rows, "PLACES_PER_PAGE", 2)
    for name, duel in [("ana", CLEAN), ("ben", SCRATCHED), ("cy", SCRATCHED)]:
        runner(name, duel)
    assert board(page="2") == board(page="99") == [(2, "cy", 1)]
    assert board(page="two") == [(1, "ana", 1), (2, "ben", 1)]
    assertContains(Client().get("/leaderboard/?page=2"), "/players/cy/")


def test_an_unknown_period_is_explained(client):
    reply = client.get("/leaderboard/gauntlet.json", {"period": "30d"})
    assert (reply.status_code, reply.json()) == (400, {"error": "period must be week or all."})


def test_whoever_is_first_when_a_week_ends_wins_its_badge(time_machine):
    ana = runner("ana", CLEAN)
    runner("ben", SCRATCHED)
    runner("cy", CLEAN, "F")
    assert badge_holders() == {}
    time_machine.move_to(NEXT_MONDAY)
    assert badge_holders() == {"ana": NEXT_MONDAY, "cy": NEXT_MONDAY}
    assert "gauntlet-week" in Client().get("/players/ana.json").json()["badges"]
    ana.post("/badges/wear/", {"slug": "gauntlet-week"})
    assertContains(ana.get("/badges/"), 'You are wearing <a href="#gauntlet-week">')
    assertContains(Client().get("/leaderboard/"), "/players/cy/")
    change("cy", private=True)
    assertNotContains(Client().get("/leaderboard/"), "/players/cy/")


def test_strangers_beaten_after_a_weeks_end_cannot_win_it_however_late_beat_is(time_machine):
    runner("ana", CLEAN)
    ben = runner("ben", SCRATCHED)
    time_machine.move_to(NEXT_MONDAY + timedelta(hours=1))
    ben.play(CLEAN, CLEAN, kind="gauntlet")
    runner("cy", SCRATCHED)
    time_machine.shift(timedelta(weeks=3))
    assert badge_holders() == {"ana": NEXT_MONDAY, "cy": NEXT_MONDAY + timedelta(weeks=1)}


def test_whoever_was_not_listed_is_passed_over_for_good(time_machine):
    guests = [runner(None, CLEAN) for _ in range(2)]
    runner("ana", SCRATCHED)
    for flag in ("private", "banned"):
        runner(f"{flag}_one", CLEAN)
        change(f"{flag}_one", **{flag: True})
    runner("ben")
    time_machine.move_to(NEXT_MONDAY)
    assert badge_holders().keys() == {"ana"}
    guests[0].sign_up("cy")
    guests[1].sign_in("ben")
    Player.objects.update(private=False, banned=False)
    call_command("rebuild", stdout=StringIO())
    assert badge_holders().keys() == {"ana"}


def test_a_rebuild_restores_the_boards_and_a_badge_with_the_date_of_its_first_week(time_machine):
    ana = runner("ana")
    for _ in range(2):
        ana.play(CLEAN, "F", kind="gauntlet")
        time_machine.shift(timedelta(weeks=1))
    assert badge_holders() == {"ana": NEXT_MONDAY}
    Award.objects.all().delete()
    GauntletEntry.objects.all().delete()
    call_command("rebuild", stdout=StringIO())
    assert on_show(period="all") == [(1, "ana", 1)]
    assert (badge_holders(), WeekWinner.objects.count()) == ({"ana": NEXT_MONDAY}, 2)


def test_a_deleted_winner_leaves_at_once_and_hands_nobody_the_badge(time_machine):
    runner("ana", CLEAN)
    runner("ben", SCRATCHED)
    time_machine.move_to(NEXT_MONDAY)
    editions.refresh()
    User.objects.get(username="ana").delete()
    assert on_show(period="all") == [(1, "ben", 1)]
    assert (GauntletEntry.objects.count(), WeekWinner.objects.count()) == (1, 0)
    call_command("rebuild", stdout=StringIO())
    assert badge_holders() == {}


def test_places_and_weeks_won_are_in_a_players_data_download(time_machine):
    ana = runner("ana", SCRATCHED)
    time_machine.move_to(NEXT_MONDAY)
    editions.refresh()
    data = json.loads(ana.download())
    assert data["gauntlet_boards"] == [{"period": "all", "rank": 1, "beaten": 1, "lost": 1}]
    assert data["weeks_won"] == [{"week": "2027-03-01", "beaten": 1}]
    assert "gauntlet-week" in [each["slug"] for each in data["badges"]]
