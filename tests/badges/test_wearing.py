"""An account wears one of its badges beside its name."""

import msgspec
import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts import players
from accounts.export import data_about
from badges.awards import BadgeFollower
from games.services import records, rooms, store
from games.table.kinds import Managed, Private, Public
from games.table.state import Options, Seat
from games.table.view import States
from games.wording.names import names_at
from tests.support.matches import BOT, account, empty_table, guest, record_match


@pytest.fixture
def ana(db, client):
    player = account("ana")
    record_match([player, BOT], loser=1)
    BadgeFollower.caught_up(player.pk)
    client.force_login(player.user)
    return player


def wear(client, slug):
    return client.post("/badges/wear/", {"slug": slug}, follow=True)


def on_show(table):
    state = States(table, names_at(table), 0, str).seen_by("an onlooker")
    return [seat["badge"] for seat in msgspec.json.decode(state)["seats"]]


def test_an_open_table_sees_it_put_on_changed_and_taken_off(ana, client):
    code = rooms.open_room(ana, Options(60)).code
    for slug in ("first-match", "first-win", "first-win", ""):
        wear(client, slug)
        assert on_show(store.load(code).table) == [slug or None]


def test_the_page_and_the_download_say_which_is_worn(ana, client):
    assertContains(client.get("/badges/"), "Choose one of your badges")
    page = wear(client, "first-win")
    assertContains(page, 'You are wearing <a href="#first-win">Safe and sound</a>')
    assertContains(page, "Take it off", count=1)
    assert data_about(players.current(ana))["worn_badge"] == "first-win"


@pytest.mark.parametrize("slug", ["champion", "nonsense", "\0", "x" * 500])
def test_only_a_badge_that_is_held_can_be_worn(ana, client, slug):
    wear(client, "first-win")
    assertContains(wear(client, slug), "only a badge that you have earned")
    assert players.current(ana).worn_badge == "first-win"


def test_a_visitor_has_nothing_to_wear(db, client):
    page = wear(client, "first-match")
    assertContains(page, "only a badge that you have earned")
    assertNotContains(page, "Wear it")


@pytest.mark.parametrize(
    ("kind", "entered_as", "shown"),
    [
        (Private(), "", "first-win"),
        (Public(), "", None),
        (Private(masked=True), "", None),
        (Managed("heat"), "ana", "first-win"),
        (Managed("heat"), "jolly-fox", None),
    ],
)
def test_it_shows_only_beside_their_own_name(ana, client, kind, entered_as, shown):
    wear(client, "first-win")
    seat = Seat("seat", records.person_of(players.current(ana)).but(entered_as=entered_as))
    assert on_show(empty_table().but(kind=kind, seats=(seat,))) == [shown]


def test_a_guest_who_signs_in_at_a_table_wears_the_accounts_badge(ana, client):
    wear(client, "first-win")
    code = rooms.open_room(visitor := guest(), Options(60)).code
    players.merge(visitor, players.current(ana))
    assert on_show(store.load(code).table) == ["first-win"]


def test_a_table_can_ask_what_a_badge_is_called(db, client):
    assert client.get("/badges/label.json", {"slug": "first-win"}).json() == {
        "label": "Badge: Safe and sound",
        "art": "/static/art/badges.svg#badge-first-win",
    }
    assert client.get("/badges/label.json", {"slug": "nonsense"}).status_code == 404
