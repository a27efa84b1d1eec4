"""Signing in or up leads back to where it began."""

import re
from html import unescape

import pytest
from django.test import Client

from tests.accounts.support import open_room, player_of, sign_in, sign_up
from tests.support.matches import account, guest, record_match

pytestmark = pytest.mark.django_db


def ways_in(page):
    links = re.findall(r'href="(/accounts/(?:login|signup)/[^"]*)"', page.text)
    assert links
    return [unescape(link) for link in links]


def landings(page):
    """Where each link on the page to signing in or up ends."""
    account("ana")
    return {
        sign_in(Client(), "ana", path=link).url
        if link.startswith("/accounts/login/")
        else sign_up(Client(), f"newcomer{number}", path=link).url
        for number, link in enumerate(ways_in(page))
    }


@pytest.mark.parametrize(
    "path",
    ["/", "/badges/", "/leaderboard/?mode=bluff&period=all", "/matches/", "/players/%C3%89mile/"],
)
def test_every_link_on_a_page_leads_back_to_it(client, path):
    open_room(client)
    record_match([player_of(client), guest("Cy")])
    assert landings(client.get(path)) == {path}


def test_the_sign_in_page_passes_on_where_to_go_after_a_wrong_password(client):
    page = client.post("/accounts/login/", {"login": "ana", "password": "x", "next": "/rules/"})
    assert landings(page) == {"/rules/"}


@pytest.mark.parametrize(
    "path",
    [
        "/accounts/signup/",
        "/accounts/password/reset/key/done/",
        "/accounts/signup/?next=https://elsewhere.invalid/",
    ],
)
def test_nobody_is_led_back_to_a_step_on_the_way_in_or_off_the_site(client, path):
    assert landings(client.get(path)) == {"/"}


@pytest.mark.parametrize("file", ["/accounts/data.json", "/accounts/matches.xlsx"])
def test_signing_in_from_a_download_link_ends_on_a_page_that_offers_it(client, file):
    account("ana")
    page = client.get(sign_in(client, "ana", path=client.get(file).url).url)
    assert "You’re signed in" in page.text
    assert f'href="{file}"' in page.text


def test_the_downloads_page_is_for_anyone_who_has_played(client):
    assert client.get("/accounts/downloads/").url == "/accounts/login/?next=/accounts/downloads/"
    open_room(client)
    assert client.get("/accounts/downloads/").status_code == 200
