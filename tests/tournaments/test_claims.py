"""Claiming one's entry from another device, and withdrawing."""

import json

import pytest
from django.test import Client

from accounts import players
from accounts.models import Player
from games.models import Participant
from games.services import store
from tests.accounts.support import body, open_room, player_of, sign_in
from tests.tournaments.hall import FIVE, FOUR
from tests.tournaments.test_players import account
from tournaments.models import Claim, Entrant


def download(browser):
    return json.loads(body(browser.get("/accounts/data.json")))


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Entrant, Claim, Player)]


@pytest.mark.parametrize(("when", "status"), [("open", 400), ("closed", 409), ("final", 409)])
def test_whoever_types_an_offline_entrants_name_is_asked(hall, when, status):
    it = hall(*FOUR, rounds=1)
    if when == "closed":
        it.press("door")
    elif when == "final":
        it.play_stage().start()
    it.lose("Ana")
    before = stored()
    page = it.press("join", status, by=Client(), name="ANA").text
    assert ("Yes, that’s me" in page, "already called" in page) == (True, False)
    assert stored() == before
    it.move("Ana")
    assert it.shown_to("Ana")["you"]["name"] == "Ana"


def test_a_made_up_name_is_picked_from_a_list(hall):
    it = hall("Ana", made_up_names="on")
    (before,) = it.snapshot.entries.values()
    it.lose("Ana")
    phone = Client()
    assert f"?entrant={before.id}" in phone.get(f"/t/{it.code}/claim/").text
    it.press("claim", by=phone, entrant=before.id)
    it.press("approve", claim=Claim.objects.get().pk)
    after = it.snapshot.entry_of(player_of(phone).pk)
    assert (after.name, after.avatar, player_of(phone).alias) == (
        before.name,
        before.avatar,
        before.alias,
    )


def test_the_entry_moves_with_its_name_face_and_points_but_no_history(hall):
    it = hall(*FIVE, rounds=2).play_stage()
    before = {name: it.shown_to(name)["you"] for name in ("Ana", "Ben")}
    old, _ = it.move("Ana", "Ben")
    it.look()
    assert {name: it.shown_to(name)["you"] for name in before} == before
    assert "now plays on another device" in it.page(old)
    own, left = download(it.people["Ana"]), download(old)
    assert (own["matches"], own["tournaments"][0]["entries"][0]["matches"]) == ([], [])
    assert (len(left["matches"]), left["moved_entries"]) == (1, [it.code])
    it.finish()
    it.assert_standings_are_the_records()


@pytest.mark.parametrize("dealt", [False, True])
def test_the_seat_moves_too(hall, dealt):
    it = hall(*FOUR).start()
    if dealt:
        it.seat_everyone()
    code = it.table_of("Ana")
    (old,) = it.move("Ana")
    table, new = store.load(code).table, player_of(it.people["Ana"])
    assert (table.seat_of(player_of(old).pk), table.seat_of(new.pk).avatar) == (
        None,
        player_of(old).avatar_symbol,
    )
    assert (it.summary("Ana")["your_table"], list(player_of(old).rooms.all())) == (code, [])
    assert "on another device now" in old.get(f"/r/{code}/").text
    it.seat_everyone().play(code)
    assert Participant.objects.get(entered_as="Ana").player == new


@pytest.mark.parametrize("owner", ["guest", "account"])
def test_the_laptops_owner_is_warned_of_and_set_aside(hall, owner):
    it, laptop = hall(*FOUR), account("Zoe") if owner == "account" else Client()
    open_room(laptop, name="Zoe")
    zoe = player_of(laptop)
    it.lose("Ana")
    question = laptop.get(f"/t/{it.code}/claim/", {"entrant": it.id_of("Ana")}).text
    assert {"guest": "They lose nothing", "account": "need their password"}[owner] in question
    assert player_of(laptop) == zoe
    it.claim("Ana", laptop)
    it.press("approve", claim=it.asking()["Ana"])
    assert (player_of(laptop).name, players.current(zoe).own_name) == ("Ana", "Zoe")
    assert not zoe.entries.exists()


def test_entering_under_another_name_renames_nobody(hall):
    it, laptop = hall(), Client()
    open_room(laptop, name="Zoe")
    it.join("Zoe K", laptop)
    assert (player_of(laptop).name, it.points()) == ("Zoe", {"Zoe K": 0})


def test_a_browser_that_remembers_the_entrant_goes_straight_back(hall):
    it = hall("Ana")
    laptop = it.people["Ana"]
    ana = player_of(laptop)
    laptop.post("/accounts/switch/")
    it.join("Ben", laptop)
    assert "remembers you" in it.press("join", 400, by=laptop, name="Ana").text
    it.claim("Ana", laptop)
    assert (player_of(laptop), it.asking()) == (ana, {})


def test_the_old_browser_can_ask_for_it_back_as_the_player_that_it_was(hall):
    it = hall("Ana")
    (old,) = it.move("Ana")
    ana = player_of(old)
    it.lose("Ana")
    it.claim("Ana", old)
    it.press("approve", claim=it.asking()["Ana"])
    assert it.snapshot.entry_of(ana.pk).name == "Ana"
    assert "now plays on another device" in it.page(it.people["Ana"])


@pytest.mark.parametrize(
    ("why", "status", "said"),
    [
        ("online", 409, "is online on another device"),
        ("account", 409, "sign in"),
        ("asked", 409, "Another device has asked"),
        ("organiser", 409, "needs this browser"),
        ("over", 409, "is over"),
        ("removed", 400, "not in this tournament"),
        ("banned", 403, "banned"),
    ],
)
def test_a_claim_that_is_refused_changes_nothing(hall, why, status, said):
    it, laptop = hall(), Client()
    it.join("Ana", account("ana99") if why == "account" else None)
    open_room(laptop, name="Zoe")
    it.lose("Ana")
    match why:
        case "online":
            it.summary("Ana")
        case "asked":
            it.claim("Ana")
        case "organiser":
            laptop = it.organiser
        case "over":
            it.press("call-off")
        case "removed":
            it.press("remove", entrant=it.id_of("Ana"))
        case "banned":
            players.ban(player_of(laptop))
    before, who = stored(), player_of(laptop)
    assert said in it.press("claim", status, by=laptop, entrant=it.id_of("Ana")).text
    assert (stored(), player_of(laptop)) == (before, who)


def test_asking_twice_asks_once_and_only_the_organiser_answers(hall):
    it = hall("Ana", "Ben")
    it.lose("Ana")
    phone = it.claim("Ana")
    before, claim = stored(), it.asking()["Ana"]
    it.claim("Ana", phone)
    for browser in (phone, it.people["Ben"]):
        it.press("approve", 403, by=browser, claim=claim)
    it.press("approve", 400)
    assert (stored(), it.shown_to("Ben")["claims"]) == (before, [])
    it.press("approve", claim=claim)
    for button in ("approve", "refuse"):
        assert "already been answered" in it.press(button, 409, claim=claim).text


def test_a_refusal_is_told_and_frees_the_name(hall):
    it = hall("Ana")
    it.lose("Ana")
    joker, stale = it.claim("Ana"), it.asking()["Ana"]
    it.press("refuse", claim=stale)
    assert "didn’t let you in" in it.page(joker)
    it.claim("Ana")
    it.press("approve", 409, claim=stale)


@pytest.mark.parametrize(
    "event",
    ["back online", "taken back", "entered", "banned", "deleted", "owner gone", "signed up"],
)
def test_a_claim_that_has_been_overtaken_cannot_be_approved(hall, event):
    it = hall("Ana")
    it.lose("Ana")
    phone, claim, ana = it.claim("Ana"), it.asking()["Ana"], it.people["Ana"]
    match event:
        case "back online":
            it.summary("Ana")
        case "taken back":
            it.press("unclaim", by=phone)
            it.press("unclaim", 409, by=phone)
        case "entered":
            it.join("Anna", phone)
        case "banned":
            players.ban(player_of(phone))
        case "deleted":
            players.delete(player_of(phone))
        case "owner gone":
            players.delete(player_of(ana))
        case "signed up":
            account("ana99")
            sign_in(ana, "ana99")
    before = stored()
    it.press("approve", 409, claim=claim)
    assert stored() == before


def test_a_claimant_who_gives_up_and_asks_again_later_is_one_guest(hall):
    it = hall("Ana")
    (entrant,) = it.snapshot.entries
    it.lose("Ana")
    phone = it.claim("Ana")
    first = player_of(phone)
    it.press("unclaim", by=phone)
    it.wait(120)
    it.press("claim", by=phone, entrant=entrant)
    assert Claim.objects.get().player == player_of(phone) == first


def test_a_claimant_who_signs_in_goes_on_waiting(hall):
    it = hall("Ana")
    account("ana99")
    it.lose("Ana")
    phone = it.claim("Ana")
    sign_in(phone, "ana99")
    assert download(phone)["tournament_claims"] == [{"code": it.code, "refused": False}]
    it.press("approve", claim=it.asking()["Ana"])
    assert it.snapshot.entry_of(player_of(phone).pk).name == "Ana"


def test_a_rename_reaches_the_matches_from_before_a_claim(hall):
    it = hall(*FOUR).play_stage()
    it.move("Ana")
    it.press("rename", entrant=it.id_of("Ana"), new_name="Anna")
    assert "Anna" in [seat["name"] for seat in it.records()[0][1]["seats"]]


def test_withdrawing_before_playing_frees_the_name(hall):
    it = hall("Ana", "Ben")
    it.press("withdraw", 409, by=it.people["Ana"], entrant=it.id_of("Ben"))
    it.press("withdraw", by=it.people["Ana"])
    it.press("withdraw", 409, by=it.people["Ana"])
    assert it.points() == {"Ben": 0}
    it.press("join", by=Client(), name="Ana")


def test_one_who_withdraws_keeps_their_points_and_comes_back_while_the_door_is_open(hall):
    it = hall(*FIVE).play_stage().start().seat_everyone()
    ana, points, code = it.people["Ana"], it.points(), it.table_of("Ana")
    it.press("withdraw", by=ana)
    assert (it.points(), it.summary("Ana")["your_table"]) == (points, None)
    assert store.load(code).table.seat_of(player_of(ana).pk) is None
    it.press("door")
    it.press("join", 409, by=ana)
    it.press("door", open="on")
    it.press("join", by=ana)
    assert it.play_stage().start().table_of("Ana")


def test_a_finalist_who_withdraws_is_not_champion(hall):
    it = hall(*FOUR, rounds=1).play_stage().play_stage(loser="Di")
    it.press("withdraw", by=it.people["Ana"])
    it.press("join", 409, by=it.people["Ana"])
    assert it.finish()["champion"] in ("Ben", "Cy")
