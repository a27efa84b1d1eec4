from base64 import b64encode

import pytest
from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from accounts import players
from accounts.models import Player, User
from games.models import Room
from tests.accounts.support import (
    NEW_PASSWORD,
    can_sign_in,
    open_room,
    player_of,
    sign_in,
    sign_up,
)
from tests.support.matches import account, guest, seat_names

pytestmark = pytest.mark.django_db
PLAYERS, ROOMS = "/admin/accounts/player/", "/admin/games/room/"


def act(admin_client, path, action, chosen, **fields):
    fields |= {"action": action, "_selected_action": chosen.pk}
    return admin_client.post(path, fields, follow=True)


def edit(admin_client, player, **fields):
    return admin_client.post(f"{PLAYERS}{player.pk}/change/", fields)


def seated(code):
    return seat_names(Room.objects.get(code=code).table)


def test_the_operator_cannot_give_an_unfit_username_but_can_save_an_older_one(admin_client):
    assert "read as rude" in edit(admin_client, account("ana"), called="shithead").text
    older = account("dave.com")
    assert edit(admin_client, older, called="dave.com", avatar="owl").status_code == 302


@pytest.fixture(params=["guest", "account"])
def visitor(request, client):
    """`client`, seated as Rude, and the code of their room."""
    if request.param == "account":
        sign_up(client, "Rude")
    code = open_room(client, name="Rude")
    return player_of(client), code


def test_a_player_is_found_by_name_username_or_email(admin_client, client):
    zoe, emile = guest("Zoë"), account("Émile")
    sign_up(client, "ana", email="ana@mail.example")
    for query, player in [("ZOË", zoe), ("émi", emile), ("ana@mail", player_of(client))]:
        assert list(admin_client.get(PLAYERS, {"q": query}).context["cl"].result_list) == [player]


def test_a_new_name_reaches_the_table(admin_client, visitor):
    player, code = visitor
    edit(admin_client, player, called="Polite")
    assert seated(code) == ["Polite"]


@pytest.mark.parametrize("username", ["BEN", "two words", "x.json", "x" * 25])
def test_an_account_cannot_be_given_an_unfit_name(admin_client, username):
    ana, _ = account("ana"), account("ben")
    assert edit(admin_client, ana, called=username).context["errors"]
    path = f"/admin/accounts/user/{ana.user_id}/change/"
    assert admin_client.post(path, {"username": username}).context["errors"]
    assert can_sign_in("ana")


def test_a_banned_player_is_put_out_told_and_kept_out_until_unbanned(admin_client, client, visitor):
    player, code = visitor
    act(admin_client, PLAYERS, "ban", player)

    assert seated(code) == []
    for path in (f"/r/{code}/", "/"):
        assert "banned you" in client.get(path).text
    for path in ("/rooms/", "/play/", "/find/", f"/r/{code}/join/"):
        reply = client.post(path)
        assert (reply.status_code, "banned you" in reply.text) == (403, True)

    act(admin_client, PLAYERS, "unban", player)
    client.post(f"/r/{code}/join/")
    assert seated(code) == ["Rude"]
    assert "banned you" not in client.get("/").text


def test_a_banned_account_cannot_sign_in(admin_client, client):
    ana = account("ana")
    edit(admin_client, ana, called="ana", banned="on")
    assert "banned" not in sign_in(client, "ana", "a guess").text
    assert "banned you" in sign_in(client, "ana").text
    assert player_of(client) is None
    edit(admin_client, ana, called="ana")
    assert can_sign_in("ana")


def test_a_banned_guest_cannot_sign_up_and_does_not_taint_an_account(client):
    ana = account("ana")
    open_room(client)
    banned = player_of(client)
    players.ban(banned)
    assert sign_up(client, "fresh").status_code == 403
    sign_in(client, "ana")
    assert player_of(client) == ana
    assert Player.objects.get(banned=True) == banned


def test_the_operator_cannot_ban_themselves(admin_client):
    assert "is staff" in act(admin_client, PLAYERS, "ban", player_of(admin_client)).text
    assert not player_of(admin_client).banned


@pytest.mark.parametrize("email", ["", "Ana@mail.example"])
def test_the_operator_can_set_a_password_for_someone_out_of_tries(admin_client, client, email):
    sign_up(client, "Ana", email=email)
    EmailAddress.objects.update(verified=True)
    for _ in range(10):
        sign_in(Client(), "ana", "a guess")
    assert not can_sign_in("ana")
    path = f"/admin/accounts/user/{player_of(client).user_id}/password/"
    fields = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD, "usable_password": "true"}
    admin_client.post(path, fields)
    assert can_sign_in("ana", NEW_PASSWORD)


def test_an_account_cannot_be_left_without_a_password(admin_client):
    path = f"/admin/accounts/user/{account('ana').user_id}/password/"
    assert "ban it" in admin_client.post(path, {"usable_password": "false"}).text
    assert can_sign_in("ana")


def test_deleting_a_player_warns_of_the_account_and_needs_the_right_to_it(admin_client, client):
    ana, helper = account("ana"), account("helper")
    assert "Account: ana" in admin_client.get(f"{PLAYERS}{ana.pk}/delete/").text
    User.objects.filter(player=helper).update(is_staff=True)
    helper.user.user_permissions.set(Permission.objects.filter(codename__endswith="_player"))
    sign_in(client, "helper")
    for operator, player in ((client, ana), (admin_client, helper)):
        assert operator.post(f"{PLAYERS}{player.pk}/delete/", {"post": "yes"}).status_code == 403
        assert act(operator, PLAYERS, "delete_selected", player, post="yes").status_code == 403
    assert can_sign_in("ana")
    assert can_sign_in("helper")


def test_deleting_a_player_takes_the_account_and_the_name_in_the_log(admin_client, visitor):
    player, code = visitor
    act(admin_client, PLAYERS, "delete_selected", player, post="yes")
    assert (seated(code), User.objects.named("Rude").exists()) == ([], False)
    assert [entry.object_repr for entry in LogEntry.objects.all()] == ["Former player"]


def test_a_room_can_be_closed(admin_client, client):
    code = open_room(client)
    assert "Rooms closed: 1" in act(admin_client, ROOMS, "close", Room(code=code)).text
    assert client.get(f"/r/{code}/").status_code == 410
    assert admin_client.get(f"{ROOMS}{code}/change/").status_code == 200


def test_a_match_under_way_keeps_its_secrets(admin_client, client):
    client.post("/play/")
    room = Room.objects.get()
    seed = room.table.play.match.seed
    spellings = (str(seed), seed.hex(), b64encode(seed).decode())
    for path in (ROOMS, f"{ROOMS}{room.code}/change/"):
        page = admin_client.get(path).text
        assert room.code in page
        assert not any(secret in page for secret in (*spellings, "seed", "hands"))
    assert admin_client.get(ROOMS, {"state__contains": "QS"}).status_code == 400
    assert admin_client.get(ROOMS, {"closed_at__isempty": "1", "q": room.code}).status_code == 200


def test_a_player_cannot_open_the_admin():
    client = Client()
    sign_up(client, "ana")
    assert client.get(PLAYERS, follow=True).status_code == 403
