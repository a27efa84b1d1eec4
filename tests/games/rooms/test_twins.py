"""The door asks before it makes a twin, and a claim leaves the browser's owner out of it."""

import pytest
from django.test import Client

from accounts import players
from accounts.models import Player, User
from games.services import store
from games.table import claims, seating
from games.table.kinds import Private
from tests.support.matches import seat_names


@pytest.fixture
def phone():
    return Client()


@pytest.fixture
def code(open_room, phone):
    """Ana's table. Ben has been at it on his phone, and has lost twice."""
    code = open_room(name="Ana")
    phone.post(f"/r/{code}/join/", {"name": "Ben"})
    store.change(code, lambda it, _: it.with_seat(it.seats[1].but(connected_at=1, losses=2)))
    return code


def table_at(code):
    return store.load(code).table


def everything(code):
    return store.load(code).revision, list(Player.objects.values_list("pk", "name"))


def player_on(client):
    return client.get("/").wsgi_request.player


def claim_bens_seat(client, code):
    return client.post(f"/r/{code}/claim/", {"seat": table_at(code).seats[1].id}, follow=True)


def approve(code):
    def answer(table, moment):
        return claims.answer(table, table.claims[0].id, moment, by=table.host, approved=True)

    return store.change(code, answer).table


@pytest.mark.parametrize("typed", ["Ben", " bEN ", "\N{CYRILLIC CAPITAL LETTER VE}en"])
def test_an_offline_guests_name_brings_a_question_and_changes_nothing(code, client, typed):
    before = everything(code)
    reply = client.post(f"/r/{code}/join/", {"name": typed})
    assert (reply.status_code, everything(code)) == (409, before)
    assert f'name="seat" value="{table_at(code).seats[1].id}"' in reply.text


def test_neither_the_question_nor_an_old_page_renames_anyone(code, open_room, client):
    open_room(host=client, name="Cy")
    before = everything(code)
    assert client.post(f"/r/{code}/join/", {"name": "Ben"}).status_code == 409
    assert everything(code) == before
    client.post(f"/r/{code}/join/", {"name": "Ben", "as_shown": "", "someone_else": "on"})
    assert seat_names(table_at(code)) == ["Ana", "Ben", "Cy"]


def test_a_guest_who_has_that_name_already_is_asked_too(code, open_room, client):
    open_room(host=client, name="Ben")
    assert client.post(f"/r/{code}/join/").status_code == 409


def test_no_joins_as_someone_else_who_is_not_asked_again(code, client):
    for fields in ({"someone_else": "on"}, {}):
        assert client.post(f"/r/{code}/join/", {"name": "Ben", **fields}).status_code == 302
    assert seat_names(table_at(code)) == ["Ana", "Ben", "Ben (2)"]


def test_nobody_is_asked_about_a_guest_whose_page_is_still_loading(code, client):
    assert client.post(f"/r/{code}/join/", {"name": "Ana"}).status_code == 302


def test_a_masked_table_does_not_give_a_name_away(code, client):
    store.change(code, lambda table, _: table.but(kind=Private(masked=True)))
    assert client.post(f"/r/{code}/join/", {"name": "Ben"}).status_code == 302


def test_someone_who_has_left_is_asked_about_but_not_on_their_own_browser(code, client, phone):
    store.change(code, lambda table, _: seating.vacate(table, table.seats[1]))
    assert "the score is kept" in client.post(f"/r/{code}/join/", {"name": "Ben"}).text
    assert phone.post(f"/r/{code}/join/").status_code == 302


def test_a_claim_on_a_borrowed_laptop_keeps_the_name_face_and_score(code, open_room, client):
    own_table = open_room(host=client, name="Cy")
    cy, ben = player_on(client), table_at(code).seats[1]
    assert "stays on this device" in client.get(f"/r/{code}/").text
    for _ in range(2):
        claim_bens_seat(client, code)
    assert (len(table_at(code).claims), Player.objects.count()) == (1, 4)
    seat = approve(code).seats[1]
    assert (seat.person.name, seat.avatar, seat.losses) == ("Ben", ben.avatar, 2)
    assert seat.player == player_on(client).pk not in (cy.pk, ben.player)
    assert [room.code for room in cy.rooms.all()] == [own_table]
    assert seat_names(table_at(own_table)) == ["Cy"]


def test_an_account_is_told_first_and_is_then_signed_out(code, client):
    client.force_login(User.objects.create_user("Dad"))
    assert "out on this device" in client.get(f"/r/{code}/").text
    assert not claim_bens_seat(client, code).wsgi_request.user.is_authenticated
    assert approve(code).seats[1].person.account is False


@pytest.mark.parametrize("why", ["no such seat", "barred", "banned"])
def test_a_refused_claim_sets_nobody_aside(code, open_room, client, why):
    open_room(host=client, name="Cy")
    cy = player_on(client)
    if why == "barred":
        store.change(code, lambda table, _: table.but(barred=(cy.pk,)))
    elif why == "banned":
        players.ban(cy)
    before = everything(code)
    seat = "nowhere" if why == "no such seat" else table_at(code).seats[1].id
    client.post(f"/r/{code}/claim/", {"seat": seat})
    assert (everything(code), player_on(client)) == (before, cy)


def test_a_claim_from_the_queue_leaves_no_place_in_it(code, client):
    for name in ("Di", "Ed"):
        Client().post(f"/r/{code}/join/", {"name": name})
    client.post(f"/r/{code}/join/", {"name": "Cy"})
    assert table_at(code).waiting
    claim_bens_seat(client, code)
    assert (table_at(code).waiting, len(table_at(code).claims)) == ((), 1)


def test_a_guest_whom_the_browser_remembers_needs_no_approval(code, phone):
    ben = player_on(phone)
    phone.post("/accounts/switch/")
    reply = phone.post(f"/r/{code}/join/", {"name": "Ben"})
    assert (reply.status_code, "checks that it is you" in reply.text) == (409, False)
    claim_bens_seat(phone, code)
    assert (player_on(phone), table_at(code).claims) == (ben, ())


def test_the_old_browser_is_told_where_its_seat_went(code, client, phone):
    claim_bens_seat(client, code)
    assert not phone.get(f"/r/{code}/").context["moved"]
    approve(code)
    assert f"/r/{code}/" in phone.get("/").text
    assert phone.get(f"/r/{code}/").context["moved"]
    assert not client.get(f"/r/{code}/").context["moved"]
