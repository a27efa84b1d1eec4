"""What someone typed as a name reaches no stranger, on any page."""

import json

import pytest
from django.test import Client

from accounts.models import Player, User
from games.models import Report, Room
from games.services import records, store
from leaderboard import editions
from tests.accounts.support import body, can_sign_in, open_room, player_of, sign_up
from tests.games.reports.support import report
from tests.games.table.test_stored import STORED
from tests.leaderboard.boards import play
from tests.support.matches import account, record_match, seat_names
from tests.support.migrations import as_of

pytestmark = pytest.mark.django_db
UNFIT = "fuck_you_snap.me.dave41"


def browser_of(player):
    browser = Client()
    browser.force_login(player.user)
    return browser


def text_of(browser, path):
    reply = browser.get(path)
    assert reply.status_code == 200, path
    return body(reply).decode() if reply.streaming else reply.text


def pages_about(match, username):
    return [
        *("/matches/", f"/matches/{match.public_id}/", f"/matches/{match.public_id}.json"),
        *(f"/players/{username}/", "/accounts/data.json", "/accounts/matches.csv"),
    ]


@pytest.mark.parametrize(
    ("username", "reason"), [(UNFIT, "a way to reach someone"), ("sh1thead", "read as rude")]
)
def test_sign_up_refuses_an_unfit_username_and_says_why(client, username, reason):
    assert reason in sign_up(client, username).text
    assert not User.objects.exists()


def test_an_account_goes_by_its_made_up_name_at_a_public_table(client):
    code = open_room(browser_of(account("davey")), public="on")
    assert seat_names(store.load(code).table) == ["Snug Owl"]
    for path in (f"/r/{code}/", f"/r/{code}/screen/", f"/r/{code}/report/"):
        assert "davey" not in text_of(client, path)
    assert "Snug Owl" in text_of(client, f"/r/{code}/")


def test_and_so_it_does_afterwards():
    child = account("ana")
    Player.objects.filter(pk=child.pk).update(alias="bold-bear")
    match = record_match([child, account("davey")], public=True)
    for path in pages_about(match, "ana"):
        text = text_of(browser_of(child), path)
        assert ("davey" in text, "Snug Owl" in text) == (False, True), path
    assert "davey" not in text_of(Client(), "/players/ana/")


def test_a_friend_is_named_and_linked_but_not_in_a_public_match_with_them():
    ana, ben = account("ana"), account("ben")
    public, private = record_match([ana, ben], public=True), record_match([ana, ben])
    pages = (public.get_absolute_url(), private.get_absolute_url(), "/players/ana/")
    linked = ['href="/players/ben/"' in text_of(browser_of(ana), path) for path in pages]
    assert linked == [False, True, True]


def test_an_older_unfit_username_signs_in_and_shows_to_nobody_else(client):
    dave, *others = account(UNFIT), account("ana"), account("ben"), account("cy")
    Player.objects.exclude(pk=dave.pk).update(alias="bold-bear")
    match = play([dave, *others], 10)[0]
    editions.refresh()
    code = open_room(browser_of(dave))
    boards = ("/leaderboard/?mode=blind", "/leaderboard.json", "/leaderboard/report/")

    for path in (*boards, *pages_about(match, "ana"), f"/r/{code}/"):
        text = text_of(browser_of(others[0]), path)
        assert ("dave41" in text, "Snug Owl" in text) == (False, True), path
    assert f">{UNFIT}<" not in text_of(client, f"/players/{UNFIT}/")
    assert report(client, f"/players/{UNFIT}/", "Snug Owl") == Report.objects.get(player=dave)
    assert can_sign_in(UNFIT)
    assert "Others see you as" in text_of(browser_of(dave), "/accounts/settings/")


def test_a_made_up_name_follows_a_new_avatar():
    browser = browser_of(account("ana"))
    browser.post("/accounts/settings/", {"avatar": "frog"})
    assert player_of(browser).made_up_name == "Snug Frog"
    assert "Snug Frog" in text_of(browser, "/accounts/settings/")


@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("sample", ["room-1-under-way", "room-2-under-way"])
def test_accounts_in_a_stored_room_are_given_their_made_up_names(sample):
    stored = json.loads((STORED / f"{sample}.json").read_text())
    stored["seats"][0]["person"].update(player=account("dave").pk, name="dave", account=True)
    with as_of("games", "0009_reports") as apps:
        rooms = apps.get_model("games", "Room").objects
        rooms.create(code="AAAAAA", state=json.dumps(stored))
        rooms.create(code="BBBBBB", state="damaged")
    person = Room.objects.get(code="AAAAAA").table.seats[0].person
    assert (person.name, person.alias) == ("dave", "snug-owl")


@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
def test_an_earlier_ban_takes_a_tournament_name_out_of_rooms_and_records():
    dave, ana = account("dave", banned=True), account("ana")
    match = record_match([dave, ana])
    match.participants.update(entered_as="Typed")
    stored = json.loads((STORED / "room-2-under-way.json").read_text())
    for seat, player in zip(stored["seats"], (dave, ana), strict=False):
        seat["person"].update(player=player.pk, entered_as="Typed")
    with as_of("tournaments", "0001_initial"), as_of("games", "0009_reports") as apps:
        apps.get_model("games", "Room").objects.create(code="AAAAAA", state=json.dumps(stored))
    seats = Room.objects.get().table.seats[:2]
    assert [seat.person.entered_as for seat in seats] == ["snug-owl", "Typed"]
    assert records.names_in(match, match.participants.all()) == ("Snug Owl", "Typed")
