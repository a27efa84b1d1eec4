"""Who is playing? One browser, and the people who take turns at it."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import limits, players, switching
from accounts.models import Device, Player
from games.services import records
from tests.accounts.support import (
    NEW_PASSWORD,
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
from tests.support.matches import BOT, account, guest, record_match
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db
TAKE_OFF = "/accounts/switch/off/"


@pytest.fixture
def laptop():
    """Ana has played on it, and Ben is playing."""
    client = guest_browser("Ana")
    switch(client)
    open_room(client, name="Ben")
    return client


def test_someone_new_renames_nobody_and_one_tap_goes_back():
    laptop = guest_browser("Ana")
    match = record_match([ana := player_of(laptop), BOT])
    switch(laptop)
    open_room(laptop, name="Ben")
    assert player_of(laptop) != ana
    assert records.public_record(match)["seats"][0]["name"] == "Ana"
    assert str(match.public_id) not in laptop.get("/matches/").text

    switch(laptop, "Ana")
    assert (player_of(laptop), list(guests_of(laptop))) == (ana, ["Ana", "Ben"])


def test_the_guests_of_one_browser_get_different_faces(laptop):
    for number in range(10):
        switch(laptop)
        open_room(laptop, name=f"Pupil {number}")
    assert Player.objects.values("avatar").distinct().count() == 12


def test_home_offers_a_returning_guest_no_field_to_type_over(laptop):
    page = laptop.get("/").text
    assert 'name="name"' not in page
    assert 'href="/accounts/switch/?next=%2F">Not you?' in page


def test_changing_ones_name_keeps_the_player(laptop):
    ben = player_of(laptop)
    assert laptop.post("/accounts/name/", {"new_name": " "}).status_code == 400
    assert laptop.post("/accounts/name/", {"new_name": "Benny", "next": "/daily/"}).url == "/daily/"
    assert (player_of(laptop), list(guests_of(laptop))) == (ben, ["Ana", "Benny"])


@pytest.mark.parametrize("path", ["/accounts/switch/", TAKE_OFF])
def test_a_value_works_only_in_its_own_browser(laptop, path):
    also_ana, stranger = second_device_of(laptop), guest_browser("Cy")
    for other in (also_ana, stranger, Client()):
        before = player_of(other)
        for value in (*guests_of(laptop).values(), "junk", "9" * 30):
            assert other.post(path, {"player": value, "sure": "on"}).status_code == 400
        assert player_of(other) == before
    assert list(guests_of(laptop)) == ["Ana", "Ben"]


def test_a_browsers_id_cannot_be_made_up(laptop, client):
    client.cookies["browser"] = Device.objects.first().browser
    assert guests_of(client) == {}


@pytest.mark.parametrize(
    ("onward", "reached"), [("/daily/", "/daily/"), ("//elsewhere.invalid/", "/"), ("healthz", "/")]
)
def test_it_leads_back_to_the_page_that_asked(laptop, onward, reached):
    assert switch(laptop, "Ana", next=onward).url == reached


def test_an_account_is_signed_out_and_has_no_face_to_tap(laptop):
    sign_up(laptop, "ben")
    own_row = Device.objects.get(player__user__username="ben").pk
    assert list(guests_of(laptop)) == ["Ana"]
    switch(laptop, "Ana")
    assert laptop.get("/accounts/settings/").status_code == 302
    assert laptop.post("/accounts/switch/", {"player": own_row}).status_code == 400


@pytest.mark.parametrize("ending", ["logout", "delete", "password changed elsewhere"])
def test_its_guests_outlast_an_account_that_comes_and_goes(laptop, ending):
    account("teacher")
    switch(laptop)
    sign_in(laptop, "teacher")
    if ending in ("logout", "delete"):
        laptop.post(f"/accounts/{ending}/", {"password": PASSWORD})
    else:
        sign_in(elsewhere := Client(), "teacher")
        fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        elsewhere.post("/accounts/password/change/", fields)
    assert (player_of(laptop), list(guests_of(laptop))) == (None, ["Ana", "Ben"])


def test_a_form_from_the_previous_persons_tab_is_stale(laptop):
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', laptop.get("/").text)[1]
    switch(laptop, "Ana")
    laptop.handler.enforce_csrf_checks = True
    reply = laptop.post("/accounts/name/", {"new_name": "Benny", "csrfmiddlewaretoken": token})
    assert (reply.status_code, player_of(laptop).own_name) == (403, "Ana")


def test_a_switch_whose_answer_is_lost_loses_nobody(laptop):
    switch(with_its_cookies(laptop), "Ana")
    assert (player_of(laptop), list(guests_of(laptop))) == (None, ["Ana", "Ben"])


def test_a_full_browser_refuses_another_guest_and_forgets_none(laptop, settings):
    settings.OLDMAID_RATE_LIMITS = True
    browser = Device.objects.first().browser
    for number in range(limits.GUESTS_PER_BROWSER.most - 2):
        Device.objects.create(browser=browser, player=guest(f"Pupil {number}"))
    code = device_code(guest_browser("Granny"))
    assert use_code(laptop, code).status_code == 429
    assert player_of(laptop).own_name == "Ben"
    switch(laptop)
    assert "Take one off it first" in laptop.post("/rooms/", {"name": "Cy"}).text
    assert len(guests_of(laptop)) == limits.GUESTS_PER_BROWSER.most

    laptop.post(TAKE_OFF, {"player": guests_of(laptop)["Ana"], "sure": "on"})
    assert use_code(laptop, code).status_code == 302


@pytest.mark.parametrize(("name", "left_playing"), [("Ana", "Ben"), ("Ben", None)])
def test_taking_a_guest_off_their_only_device_warns_first(laptop, name, left_playing):
    chosen = {"player": guests_of(laptop)[name]}
    for warning in (laptop.get(TAKE_OFF, chosen | {"sure": "on"}), laptop.post(TAKE_OFF, chosen)):
        assert "It is their only device" in warning.text
        assert "1 table to go back to" in warning.text
    assert name in guests_of(laptop)

    laptop.post(TAKE_OFF, chosen | {"sure": "on"})
    assert name not in guests_of(laptop)
    assert getattr(player_of(laptop), "own_name", None) == left_playing
    assert laptop.post("/accounts/switch/", chosen).status_code == 400


def test_a_guest_who_is_taken_off_goes_on_elsewhere(laptop):
    phone = second_device_of(laptop)
    laptop.post(TAKE_OFF, {"player": guests_of(laptop)["Ben"]})
    assert (list(guests_of(laptop)), player_of(phone).own_name) == (["Ana"], "Ben")


def test_a_ban_is_not_undone_by_a_tap_and_holds_nobody_else(laptop):
    players.ban(ben := player_of(laptop))
    assert switch(laptop).status_code == 403
    taken_off = laptop.post(TAKE_OFF, {"player": guests_of(laptop)["Ben"], "sure": "on"})
    assert (taken_off.status_code, player_of(laptop)) == (403, ben)
    switch(laptop, "Ana")
    assert switch(laptop, "Ben").status_code == 403
    assert laptop.post("/rooms/").status_code == 302


def test_a_deleted_guest_leaves_every_browser(laptop):
    phone = second_device_of(laptop)
    players.delete(player_of(laptop))
    assert (list(guests_of(laptop)), guests_of(phone)) == (["Ana"], {})


def test_a_double_is_made_once_however_often_it_is_asked_for(laptop):
    tabs = [laptop.get("/privacy/").wsgi_request for _ in range(2)]
    cy = switching.Original(999, "Cy", "avatar-owl")
    first, second = (switching.go_on_as_double(each, cy) for each in tabs)
    assert (first, first.own_name, first.avatar) == (second, "Cy", "owl")
    assert list(guests_of(laptop)) == ["Ana", "Ben", "Cy"]


@pytest.mark.parametrize("is_known", [False, True])
def test_another_pupil_with_the_same_name_and_face_is_not_taken_for_the_double(laptop, is_known):
    Player.objects.filter(name="Ana").update(created_at=timezone.now() - timedelta(minutes=2))
    ana, request = Player.objects.get(name="Ana"), laptop.get("/privacy/").wsgi_request
    original = switching.Original(999, "Ana", ana.avatar_symbol, [ana.pk] if is_known else [])
    assert (switching.go_on_as_double(request, original) == ana) == is_known


@pytest.mark.parametrize(("asks_for", "is_the_same"), [(999, True), (998, False)])
def test_a_double_who_asks_again_much_later_is_not_doubled(laptop, asks_for, is_the_same):
    request, cy = laptop.get("/privacy/").wsgi_request, switching.Original(999, "Cy", "avatar-owl")
    double = switching.go_on_as_double(request, cy)
    Player.objects.update(created_at=timezone.now() - timedelta(days=1))
    again = switching.go_on_as_double(request, cy._replace(player=asks_for))
    assert (again == double) == is_the_same


def test_a_first_form_that_is_sent_twice_makes_one_guest_on_one_device(client):
    client.get("/")
    open_room(with_its_cookies(client), name="Ana")
    open_room(client, name="Ana")
    assert (Player.objects.count(), Device.objects.count()) == (1, 1)
    assert list(guests_of(client)) == ["Ana"]
