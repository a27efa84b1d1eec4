"""Accounts in a tournament: signing in, bans, deletion, history, the badge and the download."""

import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import players
from badges.models import Award
from games.models import Match, Participant, Room
from games.services import store
from tests.accounts.support import body, player_of, sign_in, sign_up
from tests.tournaments.hall import FIVE, FOUR
from tournaments import tasks
from tournaments.models import Entrant
from tournaments.rules import seating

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
    twins = {it.id_of("Ed"), it.id_of("Eddie")}
    met = any(twins <= set(each.seated) for each in it.snapshot.heats)
    kept, dropped = ("Ed", "Eddie") if met else ("Eddie", "Ed")
    sign_in(it.people["Eddie"], "ed99")
    it.play_stage().start()
    assert sorted(name for names in it.tables().values() for name in names) == [*FOUR, kept]
    assert it.summary("Ed")["your_table"] == it.table_of(kept)
    assert it.finish()["champion"] != dropped


@pytest.mark.parametrize("when", ["seated", "dealt", "over"])
def test_two_entries_at_one_table_go_on_as_the_seat_that_it_keeps(hall, when):
    it = hall("Ana", "Ben", "Eddie")
    it.join("Ed", account("ed99"))
    code = it.start().table_of("Ed")
    if when == "seated":
        sign_in(it.people["Eddie"], "ed99")
        it.seat_everyone()
    elif when == "dealt":
        it.seat_everyone()
        sign_in(it.people["Eddie"], "ed99")
    else:
        it.seat_everyone()
    it.play(code, loser="Ed")
    if when == "over":
        sign_in(it.people["Eddie"], "ed99")
    own = it.shown_to("Ed")["you"]
    assert (own["name"], own["points"]) == ("Ed", 0)


def test_two_entries_at_two_tables_keep_one_seat(hall, monkeypatch):
    monkeypatch.setattr(seating, "seat", lambda entrants, *_: [entrants[:3], entrants[3:]])
    it = hall("Eddie", *FOUR)
    it.join("Ed", account("ed99"))
    codes = list(it.start().seat_everyone().tables())
    sign_in(it.people["Eddie"], "ed99")
    player = player_of(it.people["Ed"]).pk
    held = [code for code in codes if store.load(code).table.seat_of(player)]
    assert held == [it.summary("Ed")["your_table"]]


def test_someone_who_is_banned_is_told_so_and_not_invited(hall):
    it = hall("Ana")
    players.ban(player_of(it.people["Ana"]))
    page = it.people["Ana"].get(f"/t/{it.code}/").text
    assert ("has banned you" in page, "Join the tournament" in page) == (True, False)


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
    assert (it.snapshot.tournament.title, it.summary()["phase"]) == (
        "",
        "final" if begun else "finished",
    )


@pytest.mark.parametrize("button", ["end-table", "remove"])
def test_a_final_that_its_winner_did_not_play_earns_no_badge(hall, button):
    it = among_accounts(hall, rounds=1).play_stage()
    for name in FOUR[1:]:
        if button == "remove":
            it.press(button, entrant=it.id_of(name))
        else:
            (code,) = it.start().seat_everyone().tables()
            it.press(button, table=code)
            it.wait(1)
    assert BADGE not in badges_of(f"{it.finish()['champion']}99")


@pytest.mark.parametrize("others_leave", [False, True])
def test_the_champion_alone_earns_the_badge_and_keeps_it(hall, others_leave):
    it = among_accounts(hall, rounds=1).play_stage().play_stage(loser="Di")
    assert BADGE not in badges_of("Ana99")
    if others_leave:
        it.go("Ben", "Cy")
        it.wait(30)
        it.start().seat_everyone().wait(21)
        assert it.summary()["champion"] == "Ana"
    champion = it.finish()["champion"]
    for _ in range(2):
        assert [name for name in FOUR if BADGE in badges_of(f"{name}99")] == [champion]
        it.clock.shift(timedelta(days=91))
        tasks.clear_out()
        Award.objects.all().delete()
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
    entry |= {"withdrawn": False, "earlier": {"points": 0, "titles": 0, "tournaments": 0}}
    assert tournament["entries"] == [entry | {"matches": matches}]
    assert own["crowns"] == matches[-1:]
    assert organisers["tournaments"] == [tournament | {"organiser": True, "entries": []}]
