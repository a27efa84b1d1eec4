"""A guest hears what they could lose, and is never left as a stranger without a word."""

import pytest

from tests.accounts.support import (
    guest_browser,
    player_of,
    second_device_of,
    sign_in,
    sign_up,
    switch,
    with_its_cookies,
)
from tests.support.matches import BOT, record_match

pytestmark = pytest.mark.django_db
WARNING = "Only this browser knows you"
SIGNED_OUT = "this device is not signed in to it"


def play(client, matches):
    for _ in range(matches):
        record_match([player_of(client), BOT], forfeit=0)


def test_a_guest_with_much_to_lose_is_told_once_what_it_is():
    ana = guest_browser("Ana")
    play(ana, 9)
    assert WARNING not in ana.get("/").text
    play(ana, 1)
    ana.head("/")
    ana.get("/", headers={"Sec-Purpose": "prefetch"})
    told = ana.get("/").text.partition(WARNING)[2].partition("</section>")[0]
    for part in ("10 matches played", "1 table", "/accounts/signup/", "/accounts/devices/"):
        assert part in told
    assert WARNING not in ana.get("/").text


@pytest.mark.parametrize("make_safe", [second_device_of, lambda client: sign_up(client, "ana")])
def test_one_who_is_safe_already_is_not_told(make_safe):
    ana = guest_browser("Ana")
    play(ana, 10)
    make_safe(ana)
    assert WARNING not in ana.get("/").text


@pytest.mark.parametrize("has_played", [True, False])
def test_a_sign_up_whose_answer_is_lost_leads_to_the_account(client, has_played):
    if has_played:
        client = guest_browser("Ana")
    client.get("/accounts/signup/")
    sign_up(with_its_cookies(client), "ana")

    for page in (sign_up(client, "ana"), client.get("/"), client.get("/matches/")):
        assert SIGNED_OUT in page.text
        assert ">ana</bdi>" in page.text
    sign_in(client, "ana")
    assert SIGNED_OUT not in client.get("/").text
    assert player_of(client).rooms.count() == has_played


def test_signing_out_on_purpose_leaves_no_name_behind(client):
    sign_up(client, "wilhelmina")
    client.post("/accounts/logout/", follow=True)
    assert "wilhelmina" not in client.get("/").text + client.get("/accounts/switch/").text


def test_someone_new_is_not_told_of_another_persons_account():
    ana = guest_browser("Ana")
    sign_up(with_its_cookies(ana), "ana")
    switch(ana)
    assert SIGNED_OUT not in ana.get("/").text
