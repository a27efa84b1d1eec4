"""The step between home and a table."""

import re
from html import unescape
from unittest.mock import Mock

import pytest
from django.test import Client

from accounts import made_up_names
from accounts.models import Player
from games.models import Room
from games.services import store
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db
OWN_TABLES = pytest.mark.parametrize(
    ("page", "action"), [("/start/friends/", "/rooms/"), ("/start/bots/", "/play/")]
)


def untouched(reply):
    """What a browser sends for the page's radio buttons, name and `as_shown`, left as they are."""
    fields = re.findall(r'name="(\w+)" value="([^"]*)" checked', reply.text)
    fields += re.findall(r'name="(name|as_shown)" value="([^"]*)"', reply.text)
    return {name: unescape(value) for name, value in fields}


def options_at(reply):
    return store.load(reply.url.split("/")[2]).table.options


@OWN_TABLES
def test_the_page_puts_bluff_forward_and_a_post_without_it_is_blind(client, page, action):
    fields = untouched(client.get(page))
    assert options_at(client.post(action, fields)).bluff
    del fields["bluff"]
    assert not options_at(client.post(action, fields)).bluff
    assert not options_at(client.post(action)).bluff


@pytest.mark.parametrize(
    ("language", "local"), [("en", "standard"), ("de", "black_peter"), ("ja", "babanuki")]
)
def test_the_local_deck_and_the_pictures_come_before_the_fold(client, language, local):
    reply = client.get("/start/friends/", headers={"Accept-Language": language})
    shown, folded = (
        re.findall(r'name="rules" value="(\w+)"', part) for part in reply.text.split("<details>")
    )
    assert (shown, len(folded), untouched(reply)["rules"]) == ([local, "pictures"], 4, local)


@OWN_TABLES
@pytest.mark.parametrize(("asked", "played"), [("jijinuki", "jijinuki"), ("poker", "standard")])
def test_a_rule_sets_page_leads_to_a_table_with_its_deck(client, page, action, asked, played):
    assert f'href="{page}?rules={played}"' in client.get(f"/rules/{played}/").text
    reply = client.get(page, {"rules": asked})
    assert ("<details open>" in reply.text) == (played == "jijinuki")
    assert options_at(client.post(action, untouched(reply))).rules == played


@OWN_TABLES
def test_a_refused_form_keeps_its_answers(client, page, action):
    sent = untouched(client.get(page)) | {"bluff": "off", "rules": "classic", "name": "x" * 25}
    again = untouched(client.post(action, sent))
    options = options_at(client.post(action, again | {"name": "Ana"}))
    assert (options.bluff, options.rules) == (False, "classic")


def test_a_bad_name_for_a_game_by_turns_is_explained_on_home(client):
    reply = client.post("/rooms/", {"by_turns": "on", "name": "x" * 25})
    assert (reply.status_code, 'name="by_turns"' in reply.text) == (400, True)
    assert reply.context["form"].errors["name"][0] in reply.text


def test_a_game_by_turns_has_the_local_deck_after_a_refused_name_too(client):
    def send(page, name):
        return client.post(
            "/rooms/", untouched(page) | {"by_turns": "on", "name": name}, headers=de
        )

    de = {"Accept-Language": "de"}
    refused = send(client.get("/", headers=de), "x" * 25)
    assert (refused.status_code, send(refused, "Ana").status_code) == (400, 302)
    assert Room.objects.get().table.rules.id == "black_peter"


def test_a_long_name_in_a_link_is_not_kept_in_memory(client, monkeypatch):
    monkeypatch.setattr(made_up_names, "_key_in", remembering := Mock())
    assert client.get("/start/friends/", {"name": "x" * 5000}).status_code == 200
    remembering.assert_not_called()


def test_a_newcomer_keeps_the_made_up_name_but_a_link_can_suggest_no_other(client):
    home = client.get("/")
    link = re.search(r'href="(/start/friends/[^"]*)"', home.text)[1]
    assert untouched(client.get(link))["name"] == untouched(home)["name"]
    assert untouched(client.get("/start/friends/?name=Smelly"))["name"] != "Smelly"
    assert not Player.objects.exists()


def test_the_page_for_strangers_offers_to_leave_a_seat_or_to_take_one(client):
    assert "Leave an open seat" in client.get("/start/anyone/").text
    Client().post("/find/", {"slow": "on"})
    assert "Take the seat" in client.get("/start/anyone/").text


def test_a_tournaments_old_page_does_not_undo_a_switch_to_bluff(client):
    page = client.post("/tournaments/", {"bluff": "off"}).url
    old = untouched(client.get(page))
    client.post(f"{page}options/", old | {"bluff": "on"})
    client.post(f"{page}options/", old | {"title": "Cup"})
    assert Tournament.objects.values_list("title", "bluff").get() == ("Cup", True)

    client.post(f"{page}options/", untouched(client.get(page)) | {"bluff": "off"})
    assert not Tournament.objects.get().bluff
