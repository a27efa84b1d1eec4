"""A socket that sets out before its browser loses the seat, and arrives afterwards."""

import pytest
from django.test import Client

from accounts import players
from games.services import arrivals
from tests.accounts.support import NEW_PASSWORD, open_room, player_of, sign_in, sign_up
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db


def sign_out(client):
    client.post("/accounts/logout/")


def change_password_elsewhere(client):
    sign_in(laptop := Client(), "ana")
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    laptop.post("/accounts/password/change/", fields)


def ban(client):
    players.ban(player_of(client))


def delete(client):
    players.delete(player_of(client))


@pytest.mark.parametrize(
    ("happening", "seat"),
    [(id, 0), (sign_out, None), (change_password_elsewhere, None), (ban, None), (delete, None)],
)
def test_it_has_the_seat_only_if_its_session_still_does(client, happening, seat):
    sign_up(client, "ana")
    code = open_room(client)
    visit = arrivals.Visit("socket", code, client.session.session_key, "127.0.0.1", may_watch=True)
    happening(client)
    [(room, _)] = arrivals.admit("node", [visit])
    assert room.table.number_at("socket") == seat
