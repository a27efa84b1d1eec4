from urllib.parse import quote

import pytest
from django.core.management import call_command
from django.db import IntegrityError
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import Player, User
from games.models import Participant
from tests.accounts.support import can_sign_in, open_room, player_of, sign_in, sign_up
from tests.support.matches import BOT, account, record_match, seat_names
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("username", ["a", "Ana.Lee_2-b", "Émile", "さくら", "प्रिया", "x" * 24])
def test_a_username_and_password_make_an_account_with_a_player(client, username):
    assert sign_up(client, username).url == "/"
    assert player_of(client).display_name == username
    assert can_sign_in(username.upper())


@pytest.mark.parametrize(
    "username",
    [
        *("", "x" * 25, "ﷺ", "a b", "a/b", "a@b.example", "<b>", "a\u202eb", "a\u3164", "a\x00"),
        *(".", "..", "_-", "ana.json", "ana.JSON", "ana\uff0ejson"),
        *("Admin", "Old_Maid", "former-player", "GUEST"),
    ],
)
def test_a_username_unfit_for_a_table_or_a_url_is_refused(client, username):
    assert list(sign_up(client, username).context["form"].errors) == ["username"]
    assert not User.objects.exists()


@pytest.mark.parametrize(("first", "second"), [("Ana", "aNA"), ("Émile", "éMILE"), ("Юля", "юля")])
def test_usernames_are_unique_in_any_case(client, first, second):
    account(first)
    assert "already has that username" in sign_up(client, second).text
    with pytest.raises(IntegrityError):
        account(second)


def test_a_username_taken_while_the_form_is_being_saved_is_refused(client, monkeypatch):
    def beaten_to_it(adapter, request):
        account("ana")
        return User()

    monkeypatch.setattr(AccountAdapter, "new_user", beaten_to_it)
    assert "already has that username" in sign_up(client, "Ana").text


@pytest.mark.parametrize("password", ["short", "password123", "3141592653589", "wilhelmina1"])
def test_a_weak_password_is_refused(client, password):
    assert list(sign_up(client, "wilhelmina", password).context["form"].errors) == ["password1"]


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/r/ABCDEF/", "/r/ABCDEF/"), ("https://elsewhere.example/", "/")]
)
def test_next_is_followed_within_the_site(wanted, reached):
    query = f"?next={quote(wanted, safe='')}"
    assert sign_up(Client(), "ana", path=f"/accounts/signup/{query}").url == reached
    assert sign_in(Client(), "ana", path=f"/accounts/login/{query}").url == reached


def test_next_is_carried_by_the_form_and_by_the_link_to_the_other_form(client):
    page = client.get("/accounts/login/?next=/rules/").text
    assert 'name="next" value="/rules/"' in page
    assert 'href="/accounts/signup/?next=%2Frules%2F"' in page


def test_a_guest_who_signs_up_stays_the_same_player(client):
    open_room(client, name="Ana")
    guest = player_of(client)
    sign_up(client, "ana")
    player = player_of(client)
    assert (player.pk, player.avatar, player.name) == (guest.pk, guest.avatar, "")
    assert seat_names(player.rooms.get().table) == ["ana"]


def test_a_guest_who_signs_in_hands_over_their_matches_once(client):
    ana, ben = account("ana"), account("ben")
    open_room(client)
    guest = player_of(client)
    record_match([guest, BOT])
    shared = record_match([guest, ana])

    sign_in(client, "ana")
    client.post("/accounts/logout/")
    sign_in(client, "ben")

    assert (ana.participations.count(), ben.participations.count()) == (2, 0)
    seats = Participant.objects.filter(match=shared).order_by("seat")
    assert [seat.player for seat in seats] == [None, ana]
    assert not Player.objects.filter(user=None).exists()


def test_a_wrong_password_leaves_the_guest_as_they_were(client):
    account("ana")
    open_room(client, name="Cy")
    assert "don’t go together" in sign_in(client, "ana", "not this one").text
    assert player_of(client).display_name == "Cy"


def test_only_a_post_signs_out(client):
    sign_up(client, "ana")
    client.get("/accounts/logout/")
    assert player_of(client)
    client.post("/accounts/logout/")
    assert player_of(client) is None


def test_a_superuser_can_sign_in_and_play(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", username="admin", email="op@mail.example")
    assert sign_in(client, "admin").status_code == 302
    assert client.post("/play/").status_code == 302
    assert seat_names(player_of(client).rooms.get().table)[0] == "admin"


@pytest.mark.parametrize(
    "path",
    [
        "/accounts/confirm-email/nonsense/",
        "/accounts/password/reset/key/zzzzzzzzzzzzz-x/",
        "/accounts/password/reset/key/1-%00/",
        "/accounts/password/reset/key/1-set-password/",
    ],
)
def test_a_mangled_link_gets_a_page_that_says_so(client, path):
    account("ana")
    assert "That link won’t work" in client.get(path).text
