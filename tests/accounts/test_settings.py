import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import Player, User
from accounts.signals import player_changed
from games.models import Room
from games.services import store
from games.table.events import MatchFinished, Transition
from tests.accounts.support import (
    NEW_PASSWORD,
    can_sign_in,
    open_room,
    player_of,
    sign_in,
    sign_up,
)
from tests.support.matches import account, finished_table, record_match
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana(client):
    player = account("anastasia")
    sign_in(client, "anastasia")
    return player


@pytest.mark.parametrize("path", ["/accounts/settings/", "/accounts/delete/"])
def test_a_guest_is_asked_to_sign_in(client, path):
    open_room(client)
    assert client.post(path).url == f"/accounts/login/?next={path}"


def test_a_new_avatar_reaches_the_table(client, ana):
    code = open_room(client)
    client.post("/accounts/settings/", {"avatar": "frog"})
    assert Room.objects.get(code=code).table.seats[0].person.avatar == "avatar-frog"


def test_an_unknown_avatar_changes_nothing(client, ana):
    reply = client.post("/accounts/settings/", {"avatar": "dragon", "private": "on"})
    assert reply.status_code == 400
    assert Player.objects.values_list("avatar", "private").get() == ("owl", False)


def test_going_private_and_back_is_announced(client, ana):
    heard = []

    def listen(player, **kwargs):
        heard.append(Player.objects.get(pk=player.pk).private)

    player_changed.connect(listen)
    client.post("/accounts/settings/", {"avatar": "owl", "private": "on"})
    client.post("/accounts/settings/", {"avatar": "owl"})
    player_changed.disconnect(listen)
    assert heard == [True, False]


def test_a_new_password_ends_the_other_sessions(client, ana):
    other = Client()
    sign_in(other, "anastasia")
    passwords = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client.post("/accounts/password/change/", passwords)
    assert (player_of(client), player_of(other)) == (ana, None)
    assert can_sign_in("anastasia", NEW_PASSWORD)


def test_deleting_asks_first_and_needs_the_password(client, ana):
    assert "can’t be undone" in client.get("/accounts/delete/").text
    client.post("/accounts/delete/")
    assert "isn’t your password" in client.post("/accounts/delete/", {"password": "a guess"}).text
    assert player_of(client) == ana


def test_deleting_leaves_others_the_match_and_nobody_the_name(client, ana):
    friend, other_device = Client(), Client()
    sign_up(friend, "ben")
    sign_in(other_device, "anastasia")
    match = record_match([ana, player_of(friend)])
    friend.post(f"/r/{open_room(client)}/join/")
    client.post("/play/")
    lost = finished_table([ana, player_of(friend)], loser=0)
    store.change(open_room(client), lambda *_: Transition(lost, (MatchFinished(lost),)))

    client.post("/accounts/delete/", {"password": PASSWORD})

    seats = friend.get(f"/matches/{match.public_id}.json").json()["seats"]
    assert [seat["name"] for seat in seats] == ["Former player", "ben"]
    assert player_of(friend).participations.count() == 2
    assert [user.username for user in User.objects.all()] == ["ben"]
    stored = [room.state for room in Room.objects.all()]
    stored += [session.get_decoded() for session in Session.objects.all()]
    assert "anastasia" not in str(stored)
    assert (player_of(client), player_of(other_device)) == (None, None)
