"""The invite link, through Django's views."""

import pytest
from django.test import Client

from accounts.models import Player
from games.models import Room
from games.services import rooms, store
from tests.support.matches import seat_names


def names_at(code):
    return seat_names(store.load(code).table)


def test_a_link_preview_shows_the_table_and_takes_no_seat(open_room, client):
    code = open_room(name="Ana")
    revision = store.load(code).revision
    page = client.get(f"/r/{code}/")
    assert 'property="og:title"' in page.text
    assert "Ana" in page.text
    assert client.head(f"/r/{code}/").status_code == 200
    assert client.get(f"/r/{code}/join/").url == f"/r/{code}/"
    assert (store.load(code).revision, Player.objects.count()) == (revision, 1)


def test_joining_takes_one_seat_however_often_it_is_sent(open_room, client):
    code = open_room(name="Ana")
    for _ in range(2):
        assert client.post(f"/r/{code}/join/", {"name": "Ben"}).url == f"/r/{code}/"
    assert names_at(code) == ["Ana", "Ben"]


@pytest.mark.parametrize("typed", [None, "Ben", ""])
def test_new_guests_each_get_a_face_of_their_own(open_room, typed):
    code = open_room(rules="classic")
    for guest in (Client() for _ in range(7)):
        suggested = guest.get(f"/r/{code}/").context["form"]["name"].value()
        guest.post(f"/r/{code}/join/", {"name": suggested if typed is None else typed})
    assert len({seat.person.avatar for seat in store.load(code).table.seats}) == 8


def test_so_do_those_who_queue(open_room):
    code = open_room("/play/")
    for _ in range(8):
        Client().post(f"/r/{code}/join/")
    table = store.load(code).table
    assert len({seat.avatar for seat in table.people + table.waiting}) == 9


def test_a_private_table_may_be_opened_with_no_clock(open_room):
    assert store.load(open_room(turn_seconds="0")).table.options.turn_seconds == 0


def test_a_name_is_only_ever_text(open_room, client):
    code = open_room(host=client, name='<img src=x>"')
    assert names_at(code) == ['<img src=x>"']
    for path in ("/", f"/r/{code}/"):
        assert "<img src=x>" not in client.get(path).text


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "x" * 25},
        {"name": "\u200b"},
        {"rules": "poker"},
        {"turn_seconds": "7"},
        {"turn_seconds": "0", "public": "on"},
    ],
)
@pytest.mark.parametrize("path", ["/rooms/", "/play/"])
def test_a_bad_field_is_explained_and_makes_nothing(db, client, path, fields):
    reply = client.post(path, fields)
    (error,) = reply.context["form"].errors[next(iter(fields))]
    assert (reply.status_code, error in reply.text) == (400, True)
    assert not Room.objects.exists()
    assert not Player.objects.exists()


def test_a_bad_name_takes_no_seat(open_room, client):
    code = open_room(name="Ana")
    reply = client.post(f"/r/{code}/join/", {"name": "x" * 25})
    assert (reply.status_code, "24 characters" in reply.text) == (400, True)
    assert names_at(code) == ["Ana"]


def test_unknown_expired_full_and_under_way_rooms_each_say_which_they_are(open_room, client):
    expired, full, under_way = open_room(), open_room(), open_room("/play/")
    rooms.close(expired)
    for _ in range(3):
        Client().post(f"/r/{full}/join/")
    for code, status, words in [
        ("AAAAAA", 404, "AAAAAA"),
        (expired, 410, "expired"),
        (full, 200, "This table is full"),
        (under_way, 200, "A match is under way"),
    ]:
        for reply in (client.get(f"/r/{code}/"), client.post(f"/r/{code}/join/", follow=True)):
            assert (reply.status_code, words in reply.text) == (status, True)


@pytest.mark.parametrize("link", ["/r/{lower}/", "/r/{code}", "/r/{code}.", "/join/?code={lower}"])
def test_a_mangled_link_leads_to_the_table(open_room, client, link):
    code = open_room()
    assert client.get(link.format(code=code, lower=code.lower())).url == f"/r/{code}/"


def test_what_is_no_code_is_shown_again_with_a_hint(db, client):
    reply = client.get("/join/", {"code": "hello there"})
    assert (reply.status_code, 'value="hello there"' in reply.text) == (400, True)


def test_the_invitation_uses_the_public_address(open_room, client, settings):
    settings.OLDMAID_PUBLIC_URL = "https://oldmaid.example"
    code = open_room(host=client)
    assert f"https://oldmaid.example/r/{code}/" in client.get(f"/r/{code}/").text
    assert client.get(f"/r/{code}/qr.svg")["Content-Type"] == "image/svg+xml"


def test_the_home_page_leads_back_to_your_own_tables_only(open_room, client):
    mine, theirs = open_room(host=client), open_room()
    page = client.get("/").text
    assert (f"/r/{mine}/" in page, theirs in page) == (True, False)


@pytest.mark.parametrize("path", ["/rooms/", "/play/", "/find/"])
def test_reloading_a_refused_form_goes_home_and_makes_nothing(db, client, path):
    assert client.get(path).url == "/"
    assert not Player.objects.exists()


def test_off_means_off(open_room):
    table = store.load(open_room(public="off", bluff="0")).table
    assert (table.kind.listed, table.options.bluff) == (False, False)


def test_a_refused_join_renames_nobody(open_room, client):
    own = open_room(host=client, name="Cat")
    full = open_room(public="on")
    for _ in range(3):
        Client().post(f"/r/{full}/join/")
    client.post(f"/r/{full}/join/", {"name": "Dog"})
    assert names_at(own) == ["Cat"]
