"""Accounts in a tournament: signing in, bans, deletion, history, the badge and the download."""

import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import players
from games.models import Match, Participant, Room
from tests.accounts.support import body, player_of, sign_in, sign_up
from tests.tournaments.hall import FIVE, FOUR
from tournaments import tasks
from tournaments.models import Entrant

BADGE = "tournament-champion"


def account(username):
    browser = Client()
    assert sign_up(browser, username).status_code == 302
    return browser


def badges_of(username):
    return Client().get(f"/players/{username}.json").json()["badges"]


def among_accounts(hall, **options):
    it = hall(**options)
    for name in FOUR:
        it.join(name, account(f"{name}99"))
    return it


def test_accounts_go_by_what_they_typed_and_are_never_ranked(hall):
    it = among_accounts(hall).start()
    verdict = Client().get(f"/leaderboard/rooms/{it.table_of('Ana')}.json").json()
    assert verdict == {"counts": False, "message": "Matches at this table are never ranked."}
    it.play_stage().assert_standings_are_the_records()
    assert not Match.objects.get().all_accounts_present
    assert "/players/" not in Client().get(Match.objects.get().get_absolute_url()).text


def test_only_those_who_were_in_it_are_led_from_a_match_to_its_tournament(hall):
    it = hall(*FOUR).play_stage()
    link, replay = f'href="/t/{it.code}/"', Match.objects.get().get_absolute_url()
    assert link in it.people["Ana"].get("/matches/").text
    assert link in it.people["Ana"].get(replay).text
    stranger = account("stranger")
    for path in (replay, f"{replay[:-1]}.json"):
        assert it.code not in stranger.get(path).text


@pytest.mark.parametrize("enter", [sign_up, sign_in])
def test_an_entrant_who_signs_in_half_way_keeps_their_name_points_and_seat(hall, enter):
    if enter is sign_in:
        account("ana99")
    it = hall(*FOUR).play_stage().start().seat_everyone()
    before = it.summary("Ana")
    assert enter(it.people["Ana"], "ana99").status_code == 302
    assert it.summary("Ana") == before
    assert it.table_of("Ana") == before["your_table"]
    assert it.finish()["champion"] in FOUR
    it.assert_standings_are_the_records()


@pytest.mark.parametrize("in_a_match", [False, True])
def test_of_two_entries_that_a_sign_in_joins_one_goes_on(hall, in_a_match):
    it = hall(*FOUR)
    it.join("Ed", account("ed99"))
    it.join("Eddie")
    it.play_stage()
    if in_a_match:
        it.start().seat_everyone()
    sign_in(it.people["Eddie"], "ed99")
    it.play_stage().start()
    assert sorted(name for names in it.tables().values() for name in names) == [*FOUR, "Eddie"]
    assert it.summary("Ed")["your_table"] == it.table_of("Eddie")
    assert it.finish()["champion"] != "Ed"


def test_an_organiser_who_signs_in_is_still_the_organiser(hall):
    account("teacher")
    it = hall(*FOUR)
    sign_in(it.organiser, "teacher")
    assert it.start().tables()


@pytest.mark.parametrize("change", [players.ban, players.delete])
@pytest.mark.parametrize("dealt", [False, True])
def test_it_goes_on_without_someone_who_is_banned_or_deleted(hall, change, dealt):
    it = hall(*FOUR, rounds=3)
    it.join("Ed", account("ed99"))
    it.play_stage().start()
    if dealt:
        it.seat_everyone()
    change(player_of(it.people["Ed"]))
    it.here.remove("Ed")
    assert it.finish()["champion"] in FOUR
    assert "Ed" not in it.points()
    assert ("Former player" in it.points()) == (change is players.delete)
    assert [len(record["seats"]) for number, record in it.records() if number == 3] == [4]


def test_deletion_leaves_no_name_and_costs_nobody_a_point(hall):
    it = hall(*FOUR, rounds=1)
    it.join("Zebedee", account("zeb99"))
    it.finish()
    points = it.points()
    players.delete(player_of(it.people["Zebedee"]))
    points["Former player"] = points.pop("Zebedee")
    assert it.points() == points
    it.assert_standings_are_the_records()
    stored = [list(model.objects.values_list()) for model in (Entrant, Participant, Room)]
    assert "zebedee" not in str(stored).lower()


@pytest.mark.parametrize("change", [players.ban, players.delete])
@pytest.mark.parametrize("begun", [False, True])
def test_without_its_organiser_it_loses_its_title_and_ends_one_way_or_another(hall, change, begun):
    it = hall(*FIVE, title="Rude", rounds=1)
    if begun:
        it.play_stage()
    change(player_of(it.organiser))
    it.press("start", 403)
    it.wait(15)
    assert (it.sheet.tournament.title, it.summary()["phase"]) == (
        "",
        "final" if begun else "finished",
    )


@pytest.mark.parametrize("walkover", [False, True])
def test_the_champion_alone_earns_the_badge_and_keeps_it(hall, walkover):
    it = among_accounts(hall, rounds=1).play_stage()
    assert BADGE not in badges_of("Ana99")
    if walkover:
        it.go(*FOUR[1:])
        it.wait(40)
    champion = it.finish()["champion"]
    for _ in range(2):
        assert [name for name in FOUR if BADGE in badges_of(f"{name}99")] == [champion]
        it.clock.shift(timedelta(days=91))
        tasks.clear_out()
        call_command("rebuild")


def test_a_guest_who_won_has_the_badge_once_they_sign_in(hall):
    account("winner")
    it = hall(*FOUR, rounds=1)
    sign_in(it.people[it.finish()["champion"]], "winner")
    assert BADGE in badges_of("winner")


def test_the_download_has_it(hall):
    it = hall(*FOUR, rounds=1, title="Cup")
    champion = it.finish()["champion"]
    matches = [each["id"] for each in it.summary()["matches"]]
    own, organisers = (
        json.loads(body(browser.get("/accounts/data.json")))
        for browser in (it.people[champion], it.organiser)
    )
    (tournament,) = own["tournaments"]
    assert tournament.items() >= {"code": it.code, "title": "Cup", "organiser": False}.items()
    entry = {"name": champion, "points": it.points()[champion], "removed": False, "champion": True}
    assert tournament["entries"] == [entry | {"matches": matches}]
    assert own["crowns"] == matches[-1:]
    assert organisers["tournaments"] == [tournament | {"organiser": True, "entries": []}]
