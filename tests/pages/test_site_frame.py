import re

import pytest

from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(client):
    fields = {"username": "Margaret", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/signup/", fields).status_code == 302


def links(client):
    return set(re.findall(r'<a [^>]*?href="([^"#?]*)["#?]', client.get("/").text.split("<body")[1]))


def test_every_link_on_a_guests_home_page_leads_somewhere(client):
    found = links(client) - {""}
    assert {"/leaderboard/", "/badges/", "/matches/", "/accounts/login/", "/privacy/"} <= found
    assert {client.get(link).status_code for link in found} == {200}


def test_an_account_gets_its_profile_and_settings_in_place_of_signing_in(client):
    as_guest = links(client)
    sign_up(client)
    assert links(client) ^ as_guest == {
        "/accounts/login/",
        "/accounts/settings/",
        "/notices/",
        "/players/Margaret/",
    }


def test_only_a_guest_is_asked_a_name_and_only_an_account_offered_ranked_tables(client):
    def fields():
        pages = "".join(client.get(path).text for path in ("/", "/start/bots/", "/start/anyone/"))
        return set(re.findall(r'name="(name|accounts_only)"', pages))

    assert fields() == {"name"}
    sign_up(client)
    assert fields() == {"accounts_only"}


def test_a_link_preview_names_its_picture_in_full(client):
    picture = '<meta property="og:image" content="http://testserver/static/icons/preview.png">'
    assert picture in client.get("/").text
