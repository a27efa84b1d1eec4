"""Two people at one table read two languages, and the room holds neither."""

import json
import re

import pytest

from tests.support.languages import english_in, pseudo
from tests.support.site import Site
from tests.support.visitor import play_out, start

ABROAD = {"Accept-Language": "ar-XB"}


@pytest.fixture(scope="module")
def site(site_settings):
    with Site(**site_settings(**pseudo.site_settings())) as site:
        yield site


@pytest.fixture
def pair(site):
    """Two guests who typed no name: the host reads English, and the other the pseudo-language."""
    host, other = site.visitor(), site.visitor(headers=ABROAD)
    code = host.open_room()
    other.join(code)
    return host.connect(code), other.connect(code)


def names(state):
    return [seat["name"] for seat in state["seats"]]


def test_made_up_names_and_bots_are_in_each_readers_language(pair):
    english, abroad = pair
    english.do("add_bot")
    abroad.settle()
    assert all(name.isascii() for name in names(english.state))
    assert len(names(abroad.state)) == 3
    assert english_in(" ".join(names(abroad.state)), pseudo.CODE) == []


def test_the_loser_is_named_in_each_readers_language(pair):
    start(pair)
    play_out(pair)
    for socket in pair:
        result = socket.state["result"]
        assert result["name"] == names(socket.state)[result["loser"]]
    assert pair[0].state["result"]["name"] != pair[1].state["result"]["name"]


def test_a_refusal_is_in_its_senders_language_under_the_same_code(pair):
    for socket in pair:
        socket.send("rematch")
    english, abroad = (socket.next("error") for socket in pair)
    assert english["code"] == abroad["code"] == "not_playing"
    assert english["message"] == "There has been no match yet. The host starts the first."
    assert abroad["message"] == pseudo.translate(english["message"])


def test_a_knock_is_in_each_hearers_language(site, pair):
    english, abroad = pair
    for _ in range(2):
        english.do("add_bot")
    site.visitor().join(english.code, name="Bold Bear")
    assert english.next("knock") == {"type": "knock", "name": "Bold Bear"}
    assert english_in(abroad.next("knock")["name"], pseudo.CODE) == []


def test_the_language_cookie_outranks_the_header(site):
    visitor = site.visitor(headers=ABROAD)
    visitor.http.cookies.set("django_language", "en")
    (name,) = names(visitor.connect(visitor.open_room()).state)
    assert name.isascii()


def test_a_guest_who_keeps_the_suggested_name_is_not_stuck_with_its_language(site):
    guest = site.visitor(headers=ABROAD)
    (suggested,) = re.findall(r'name="name" value="([^"]+)"', guest.get("/").text)
    for _ in range(2):
        code = guest.open_room(name=suggested)
        assert names(guest.connect(code).state) == [suggested]
        (in_english,) = names(site.visitor().connect(code).state)
        assert in_english.isascii()


def test_the_room_and_its_players_are_stored_without_words(site, pair):
    shown = {name for socket in pair for name in names(socket.state)}
    assert len(shown) >= 2
    rows = json.loads(site.run("dumpdata", "accounts.player", "games.room").stdout)
    stored = json.dumps(rows, ensure_ascii=False)
    assert pair[0].code in stored
    assert not [name for name in shown if name in stored]


def test_a_refusal_repeats_no_typed_name(site):
    host = site.visitor()
    socket = host.connect(host.open_room())
    socket.do("add_local", name="مريم")
    socket.send("add_local", name="مريم")
    assert (
        socket.next("error")["message"] == "Someone of that name is playing on this device already."
    )
