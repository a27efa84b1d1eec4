"""Use another device: what a code does, and all the ways in which it stops working."""

import json
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts import limits, players
from accounts.models import Device, DeviceCode, Player, User
from accounts.tasks import clear_out
from tests.accounts.support import (
    NEW_PASSWORD,
    body,
    can_sign_in,
    device_code,
    guest_browser,
    guests_of,
    open_room,
    player_of,
    second_device_of,
    sign_in,
    sign_up,
    switch,
    use_code,
    with_its_cookies,
)
from tests.support.matches import BOT, account, record_match
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db
LINK = "/accounts/devices/link/"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.4 Mobile/15E148 Safari/604.1"
)


@pytest.fixture(params=["guest", "account"])
def granny(request):
    client = guest_browser("Granny")
    if request.param == "account":
        sign_up(client, "Granny")
    return client


def change_password(client, old=PASSWORD):
    fields = {"oldpassword": old, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    return client.post("/accounts/password/change/", fields)


def test_both_browsers_are_then_that_player(granny):
    player = player_of(granny)
    assert player_of(second_device_of(granny)) == player_of(granny) == player


def test_a_code_works_once(granny, client):
    code = device_code(granny)
    assert [use_code(each, code).status_code for each in (Client(), client)] == [302, 400]
    assert player_of(client) is None


def test_looking_at_a_code_changes_nothing(granny):
    code, ben = device_code(granny), guest_browser("Ben")
    assert Client().head(LINK, {"code": code}).status_code == 200
    page = ben.get(LINK, {"code": code, "merge": "on"})
    assert 'Go on as <bdi translate="no">Granny</bdi>?' in page.text
    assert player_of(ben).own_name == "Ben"
    assert use_code(ben, code).status_code == 302


@pytest.mark.parametrize(
    "as_typed",
    [
        str.lower,
        lambda code: f" {code[:3]} {code[3:6]}-{code[6:]}\n",
        lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in code),
        lambda code: f"Look: https://cards.example{LINK}?code={code}&utm=chat",
    ],
)
def test_the_box_on_home_takes_it_as_people_type_it(client, as_typed):
    code = device_code(guest_browser("Granny"))
    assert "Go on as" in client.get("/join/", {"code": as_typed(code)}, follow=True).text
    assert use_code(client, as_typed(code)).status_code == 302


@pytest.mark.parametrize("typed", ["", "BCDFGHJKM", "BCDFGH", "\0" * 9, "x" * 5000])
def test_a_wrong_code_is_refused_and_changes_nothing(typed):
    device_code(guest_browser("Granny"))
    ben = guest_browser("Ben")
    reply = use_code(ben, typed, merge="on")
    assert (reply.status_code, "wrong, used or too old" in reply.text) == (400, True)
    assert player_of(ben).own_name == "Ben"


@pytest.mark.parametrize(("minutes", "status"), [(9, 302), (11, 400), (-60, 400)])
def test_a_code_lasts_ten_minutes(client, minutes, status):
    code = device_code(guest_browser("Granny"))
    with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
        assert use_code(client, code).status_code == status


@pytest.mark.parametrize(
    "deed",
    [
        switch,
        device_code,
        lambda client: players.ban(player_of(client)),
        lambda client: players.delete(player_of(client)),
        lambda client: use_code(client, device_code(guest_browser("Ben"))),
    ],
    ids=["switch", "another code", "ban", "deletion", "another player's code"],
)
def test_a_code_dies(granny, client, deed):
    code = device_code(granny)
    deed(granny)
    assert use_code(client, code).status_code == 400


def test_a_guests_code_stays_dead_when_they_come_back_or_sign_up(client):
    granny = guest_browser("Granny")
    code = device_code(granny)
    switch(granny)
    switch(granny, "Granny")
    assert use_code(client, code).status_code == 400
    code = device_code(second_device_of(granny))
    sign_up(granny, "Granny")
    assert use_code(client, code).status_code == 400


@pytest.mark.parametrize("path", ["logout", "password/change", "devices/sign-out"])
def test_an_accounts_code_dies_with_the_session_that_showed_it(client, path):
    sign_up(laptop := Client(), "ana")
    code = device_code(phone := second_device_of(laptop))
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    (phone if path == "logout" else laptop).post(f"/accounts/{path}/", fields)
    assert use_code(client, code).status_code == 400


def test_the_browser_that_shows_a_code_cannot_use_it_up(granny, client):
    code = device_code(granny)
    assert "here already" in use_code(granny, code, merge="on").text
    assert use_code(client, code).status_code == 302


def test_only_the_browser_that_asked_sees_the_code(granny):
    other = second_device_of(granny)
    device_code(granny)
    assert granny.get("/accounts/devices/code/qr.svg").status_code == 200
    assert other.get("/accounts/devices/code/qr.svg").status_code == 404
    assert other.get("/accounts/devices/code/").url == "/accounts/devices/"


@pytest.mark.parametrize("path", ["/accounts/devices/code/", "/accounts/devices/sign-out/"])
def test_nobody_is_made_by_asking(client, path):
    assert client.post(path).status_code == 400
    assert not Player.objects.exists()


def test_guessing_is_stopped_whether_by_page_or_by_form(client, settings):
    settings.OLDMAID_RATE_LIMITS = True
    code = device_code(guest_browser("Granny"))
    with time_machine.travel(timezone.now(), tick=False):
        for _ in range(limits.WRONG_DEVICE_CODES.most // 2):
            client.get(LINK, {"code": "BCDFGHJKM"})
            use_code(client, "BCDFGHJKM")
        assert client.get(LINK, {"code": code}).status_code == 429
        assert use_code(client, code).status_code == 429
        assert use_code(Client(REMOTE_ADDR="192.0.2.7"), code).status_code == 302


def test_a_guest_on_the_new_browser_is_kept_apart_unless_they_say_so(granny):
    ben = guest_browser("Ben")
    record_match([player_of(ben), BOT])
    code = device_code(granny)
    question = ben.get(LINK, {"code": code}).text
    assert "1 match played" in question
    assert "Are they the same person?" in question
    use_code(ben, code, merge="off")
    assert player_of(ben).participations.count() == 0
    switch(ben, "Ben")
    assert player_of(ben).participations.count() == 1


def test_the_same_person_is_merged_with_their_matches_tables_and_climb(granny):
    twin = guest_browser("Gran")
    twin.post("/ladder/duel/")
    record_match([player_of(twin), BOT])
    use_code(twin, device_code(granny), merge="on")
    player = player_of(granny)
    assert Player.objects.get() == player_of(twin) == player
    assert (player.participations.count(), player.rooms.count(), player.duels.count()) == (1, 3, 1)


def test_an_account_or_a_banned_guest_on_the_new_browser_is_never_merged(granny):
    sign_up(ana := Client(), "ana")
    players.ban(player_of(rude := guest_browser("Rude")))
    for browser in (ana, rude):
        code = device_code(granny)
        assert "same person" not in browser.get(LINK, {"code": code}).text
        use_code(browser, code, merge="on")
        assert player_of(browser) == player_of(granny)
    assert Player.objects.count() == 3
    assert "ana" not in guests_of(ana)


def test_a_code_gives_no_hold_on_the_password_the_email_or_the_account(client):
    sign_up(client, "ana")
    phone = second_device_of(client)
    change_password(phone, old="")
    phone.post("/accounts/delete/", {"password": ""})
    added = phone.post("/accounts/email/", {"action_add": "", "email": "thief@mail.example"})
    assert added.url.startswith("/accounts/reauthenticate/")
    assert can_sign_in("ana")
    assert not User.objects.get().emailaddress_set.exists()

    phone.post(added.url, {"password": PASSWORD, "next": "/accounts/email/"})
    assert User.objects.get().emailaddress_set.exists()


def test_staff_cannot_come_in_by_a_code(client):
    sign_up(client, "ana")
    came_before, code = second_device_of(client), device_code(client)
    User.objects.update(is_staff=True)
    assert use_code(Client(), code).status_code == 400
    assert client.post("/accounts/devices/code/").status_code == 403
    assert [each.get("/admin/").status_code for each in (client, came_before)] == [200, 302]


def test_a_banned_player_gets_no_code(granny):
    players.ban(player_of(granny))
    assert granny.post("/accounts/devices/code/").status_code == 403


def test_devices_are_listed_and_downloaded(granny):
    second_device_of(granny, headers={"User-Agent": IPHONE})
    page = granny.get("/accounts/devices/").text
    assert "iOS · Mobile Safari" in page
    assert page.count("This one") == 1
    download = json.loads(body(granny.get("/accounts/data.json")))
    assert [each["user_agent"] for each in download["devices"]] == ["", IPHONE]


def test_signing_the_others_out_reaches_a_browser_on_which_someone_else_is_playing(granny):
    player, phone, laptop = player_of(granny), second_device_of(granny), second_device_of(granny)
    switch(laptop)
    open_room(laptop, name="Ben")
    for _ in range(2):
        phone.post("/accounts/devices/sign-out/")
    assert [player_of(each) for each in (phone, granny)] == [player, None]
    assert (guests_of(granny), list(guests_of(laptop))) == ({}, ["Ben"])
    assert player_of(laptop).own_name == "Ben"
    assert player_of(second_device_of(phone)) == player


def test_a_released_cookie_is_listed_when_it_comes_back_and_can_be_signed_out_before(granny):
    def as_released(client):
        session = client.session
        del session["noted_on"], session["sign_outs"], client.cookies["browser"]
        session.save()

    player, in_a_drawer = player_of(granny), second_device_of(granny)
    for each in (granny, in_a_drawer):
        as_released(each)
    Device.objects.all().delete()

    assert (player_of(granny), Device.objects.count()) == (player, 1)
    granny.post("/accounts/devices/sign-out/")
    assert (player_of(in_a_drawer), Device.objects.count()) == (None, 1)


@pytest.mark.parametrize("way", [sign_up, sign_in])
def test_a_guests_other_browser_needs_the_password_of_their_account_and_says_so(way):
    if way is sign_in:
        account("ana")
    phone = guest_browser("Ana")
    class_laptop = second_device_of(phone)
    value = guests_of(class_laptop)["Ana"]
    way(phone, "ana")
    assert player_of(class_laptop) is None
    assert class_laptop.post("/accounts/switch/", {"player": value}).status_code == 400
    assert "is not signed in to it" in class_laptop.get("/").text
    assert "Last used" not in phone.get("/accounts/devices/").text


def test_a_browser_whose_answer_was_lost_can_still_go_on_as_the_guest(client):
    code = device_code(guest_browser("Granny"))
    client.get(LINK, {"code": code})
    use_code(with_its_cookies(client), code)
    switch(client, "Granny")
    assert player_of(client).own_name == "Granny"


def test_there_is_a_limit_to_a_players_devices(granny, settings):
    settings.OLDMAID_RATE_LIMITS = True
    player = player_of(granny)
    Device.objects.bulk_create(
        Device(browser=str(number), player=player) for number in range(limits.DEVICES.most)
    )
    assert "Sign the others out first" in granny.post("/accounts/devices/code/").text
    granny.post("/accounts/devices/sign-out/")
    assert device_code(granny)


def test_old_codes_and_unused_devices_are_cleared_out(granny):
    second_device_of(granny)
    device_code(granny)
    for days in (200, 400):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            granny.get("/privacy/")
            clear_out()
    assert (Device.objects.count(), DeviceCode.objects.count()) == (1, 0)
