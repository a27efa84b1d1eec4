"""Forms that are sent from a page, or for a player, that another tab has left behind."""

import html
import re
from unittest.mock import patch

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts import identity, players
from accounts.errors import Gone
from accounts.models import Player, User
from games.services import store
from tests.accounts.support import NEW_PASSWORD, open_room, player_of, sign_in, sign_up
from tests.support.matches import account, seat_names
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db


def way_back(reply):
    assert reply.status_code == 403
    return html.unescape(re.search(r'href="([^"]*)">Back to the page', reply.text)[1])


def meanwhile(happening):
    """Makes it happen once a request knows its player, and before its view runs."""
    return patch("accounts.middleware.note_visit", lambda *_: happening())


@pytest.mark.parametrize(
    ("path", "fields", "page"),
    [
        ("/r/BCDFGH/join/", {}, "/r/BCDFGH/"),
        ("/r/BCDFGH/join/", {"page": "/"}, "/"),
        ("/r/BCDFGH/join/", {"page": "//elsewhere.invalid/"}, "/r/BCDFGH/"),
        ("/r/BCDFGH/join/", {"page": "javascript:alert(1)"}, "/r/BCDFGH/"),
        ("/play/", {}, "/"),
        ("/accounts/settings/", {}, "/accounts/settings/"),
        ("/accounts/login/", {"next": "/r/BCDFGH/"}, "/accounts/login/?next=/r/BCDFGH/"),
    ],
)
def test_a_stale_form_leads_back_to_its_page(path, fields, page):
    client = Client(enforce_csrf_checks=True, headers={"Referer": "http://elsewhere.invalid/"})
    assert way_back(client.post(path, fields)) == page


@pytest.mark.parametrize("path", ["/r/{}/join/", "/rooms/", "/play/", "/find/"])
def test_a_guest_who_is_merged_on_the_way_to_a_seat_takes_none(client, path):
    code = open_room(Client())
    open_room(client)
    guest, ana = player_of(client), account("ana")
    with meanwhile(lambda: players.merge(guest, ana)):
        reply = client.post(path.format(code), {"name": "Renamed"})
    assert way_back(reply) in ("/", f"/r/{code}/")
    assert len(store.load(code).table.seats) == 1


def test_a_guest_who_signs_up_on_the_way_to_a_seat_sits_as_the_account(client):
    code = open_room(Client())
    open_room(client)
    guest, user = player_of(client), User.objects.create_user("ana")
    with meanwhile(lambda: players.adopt(guest, user)):
        client.post(f"/r/{code}/join/", {"name": "Renamed"})
    person = store.load(code).table.seats[1].person
    assert (person.name, person.account, Player.objects.get(user=user).name) == ("ana", True, "")


def test_a_player_who_is_banned_on_the_way_to_a_seat_takes_none(client):
    code = open_room(Client())
    open_room(client)
    guest = player_of(client)
    with meanwhile(lambda: players.ban(guest)):
        assert "banned" in client.post(f"/r/{code}/join/").text
    assert len(store.load(code).table.seats) == 1


def test_a_newcomers_page_renames_nobody_who_has_come_since(client):
    shown = html.unescape(re.search(r'name="as_shown" value="(.*?)"', client.get("/").text)[1])
    open_room(client, name="Ana")
    code = open_room(client, name="Ben", as_shown=shown, turn_seconds="30", bluff="on")
    table = store.load(code).table
    assert seat_names(table)[0] == "Ana"
    assert (table.options.turn_seconds, table.options.bluff) == (30, True)


def test_a_newcomer_gets_the_made_up_name_that_was_shown(client):
    form = client.get("/").context["form"]
    open_room(client, name=form["name"].value(), as_shown=form["as_shown"].value())
    assert player_of(client).own_name == form["name"].value()


def test_a_new_password_does_not_bring_a_deleted_account_back(client):
    sign_up(client, "ana")
    ana = player_of(client)
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    with meanwhile(lambda: players.delete(ana)):
        assert client.post("/accounts/password/change/", fields).status_code == 403
    assert not User.objects.exists()


def test_a_guest_stays_one_if_the_password_changes_while_it_is_checked(client):
    open_room(client)
    guest, user = player_of(client), account("ana").user
    request = client.get("/privacy/").wsgi_request
    User.objects.update(password="another hash")
    with pytest.raises(Gone):
        identity.sign_in(request, user)
    assert player_of(client) == guest


def test_a_deletion_that_fails_signs_nobody_out():
    client = Client(raise_request_exception=False)
    sign_up(client, "ana")
    with patch("games.services.players.forget", side_effect=RuntimeError):
        assert client.post("/accounts/delete/", {"password": PASSWORD}).status_code == 500
    assert player_of(client).user.username == "ana"


def test_a_tab_that_still_has_the_old_cookie_does_not_undo_a_sign_in(client):
    account("ana")
    open_room(client)
    other_tab = Client()
    other_tab.cookies["sessionid"] = client.cookies["sessionid"].value
    sign_in(client, "ana")
    assert "sessionid" not in other_tab.get("/").cookies
    assert client.post("/accounts/logout/").cookies["sessionid"].value == ""


def test_a_page_is_served_though_its_session_ends_meanwhile(client):
    open_room(client)

    def end_session(request, player):
        request.session.modified = True
        Session.objects.all().delete()

    with patch("accounts.middleware.note_visit", end_session):
        reply = client.get("/")
    assert (reply.status_code, "sessionid" in reply.cookies) == (200, False)
