"""A table that lasts: finding it again, closing it, and changing one's name at it."""

import json
import re
from datetime import timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.test import Client
from django.utils import timezone

from games import limits, tasks
from games.models import Room
from games.services import store
from games.table import seating
from games.table.play import deal, moved
from games.views.home import MOST_OWN_TABLES, MOST_TURNS
from games.views.tables import PAGE_SIZE
from tests.support.matches import seat_names
from tests.support.migrations import as_of

RELEASED = Path(__file__).parents[1] / "table/stored/room-1-finished.json"


def give_up(table, moment):
    match = table.play.match
    return moved(table, table.play, match.forfeit(match.turn), moment)


def play_a_match(code):
    if store.change(code, deal).table.under_way:
        store.change(code, give_up)


def open_after(days):
    Room.objects.update(active_at=timezone.now() - timedelta(days=days))
    tasks.expire_rooms()
    return {room.code for room in Room.objects.filter(closed_at=None)}


@pytest.fixture
def friend():
    return Client()


@pytest.fixture
def code(open_room, client, friend):
    code = open_room(host=client, name="Ana")
    friend.post(f"/r/{code}/join/", {"name": "Ben"})
    return code


def test_a_familys_table_lives_for_a_year_and_is_never_woken(code, open_room):
    open_room()
    play_a_match(code)
    assert Room.objects.get(code=code).due_at is None
    assert [open_after(days) for days in (8, 364, 366)] == [{code}, {code}, set()]


@pytest.mark.drill
def test_so_does_one_that_a_release_stored(transactional_db):
    stored = json.loads(RELEASED.read_text()) | {"met_strangers": False}
    stored["options"]["public"] = False
    with as_of("games", "0012_avoidance") as apps:
        apps.get_model("games", "Room").objects.create(code="BCDFGH", state=json.dumps(stored))
    assert [open_after(days) for days in (8, 364, 366)] == [{"BCDFGH"}, {"BCDFGH"}, set()]


def test_a_bot_table_whose_invitation_was_used_is_not_thrown_away(open_room, client, friend):
    code = open_room("/play/", client)
    friend.post(f"/r/{code}/join/")
    store.change(code, give_up)
    latest = open_room("/play/", client)
    assert open_after(0) == {code, latest}


@pytest.mark.parametrize("path", ["/rooms/", "/play/", "/find/"])
def test_a_host_at_the_limit_is_shown_their_tables_and_closes_one(
    open_room, client, path, settings
):
    settings.OLDMAID_RATE_LIMITS = True
    codes = [open_room(host=client) for _ in range(limits.OPEN_ROOMS.most)]
    refused = client.post(path)
    assert (refused.status_code, "too many tables" in refused.text) == (429, True)
    assert all(f'action="/r/{code}/close/"' in refused.text for code in codes)
    assert "is closed" in client.post(f"/r/{codes[0]}/close/", follow=True).text
    assert client.post(f"/r/{codes[0]}/close/").status_code == 410
    assert client.post(path).status_code == 302


def test_only_the_host_closes_a_table_and_not_on_others_in_mid_match(code, client, friend):
    for other in (friend, Client()):
        assert "Only the host" in other.post(f"/r/{code}/close/", follow=True).text
    assert client.get(f"/r/{code}/close/").url == f"/r/{code}/"
    while not store.change(code, deal).table.under_way:
        pass
    assert "until the match is over" in client.post(f"/r/{code}/close/", follow=True).text
    assert open_after(0) == {code}


def leave(code, name):
    def action(table, _):
        return seating.leave(table, next(s for s in table.people if s.person.name == name))

    store.change(code, action)


def is_listed(code, visitor):
    (listed,) = {f'href="/r/{code}/"' in visitor.get(page).text for page in ("/", "/tables/")}
    return listed


def test_winner_and_loser_keep_a_table_that_they_left_until_they_remove_it(code, client, friend):
    play_a_match(code)
    passer_by = Client()
    passer_by.post(f"/r/{code}/join/", {"name": "Cy"})
    for name in ("Ana", "Ben", "Cy"):
        leave(code, name)
    assert [is_listed(code, each) for each in (client, friend, passer_by)] == [True, True, False]
    assert f'action="/r/{code}/unlist/"' in friend.get("/tables/").text

    for visitor in (friend, friend, passer_by, Client()):
        assert visitor.post(f"/r/{code}/unlist/").url == "/tables/"
    assert [is_listed(code, each) for each in (client, friend)] == [True, False]
    client.post(f"/r/{code}/unlist/")
    for visitor in (client, friend):
        visitor.post(f"/r/{code}/join/")
    assert sum(seat.losses for seat in store.load(code).table.seats) == 1
    assert "Leave it first" in friend.post(f"/r/{code}/unlist/", follow=True).text
    leave(code, "Ben")
    assert is_listed(code, friend)


def test_someone_whom_the_host_removed_loses_sight_of_the_table(code, friend):
    play_a_match(code)
    store.change(code, lambda table, _: seating.remove(table, table.seats[1].id, by=table.host))
    assert not is_listed(code, friend)


def test_a_guest_changes_their_name_between_matches(code, friend):
    def rename(visitor, name):
        return visitor.post(f"/r/{code}/name/", {"new_name": name}, follow=True).text

    rename(friend, " Benny ")
    assert "24 characters" in rename(friend, "x" * 25)
    assert "Take a seat" in rename(Client(), "Eve")
    while not store.change(code, deal).table.under_way:
        pass
    assert "until the match is over" in rename(friend, "Benjamin")
    assert seat_names(store.load(code).table) == ["Ana", "Benny"]


def test_a_big_screen_opens_a_table_without_a_seat_and_the_first_to_sit_is_host(db, client, friend):
    reply = client.post("/rooms/", {"screen": "on", "rules": "pictures"})
    code = reply.url.split("/")[2]
    assert (reply.url, store.load(code).table.seats) == (f"/r/{code}/screen/", ())
    assert f"/r/{code}/qr.svg" in client.get(reply.url).text
    friend.post(f"/r/{code}/join/", {"name": "Ben"})
    table = store.load(code).table
    assert (table.host.person.name, table.rules.id) == ("Ben", "pictures")


def test_big_screens_open_only_so_many_tables(db, client, settings):
    settings.OLDMAID_RATE_LIMITS = True
    # Twice the limit, in case the hour turns meanwhile.
    tries = range(2 * limits.SCREEN_ROOMS.most + 1)
    statuses = [client.post("/rooms/", {"screen": "on"}).status_code for _ in tries]
    assert 60 <= statuses.index(429) <= 120


def test_every_table_is_on_some_page_and_a_page_reads_only_its_own(open_room, client, monkeypatch):
    codes = [open_room(host=client) for _ in range(2 * PAGE_SIZE + 1)]
    listed, query = [], [""]
    while query:
        page = client.get(f"/tables/{query[0]}").text
        listed += re.findall(r'href="/r/(\w+)/"', page)
        query = re.findall(r'rel="next" href="(.*?)"', page)
    assert sorted(listed) == sorted(codes)
    monkeypatch.setattr(store, "decode", decode := Mock(wraps=store.decode))
    client.get("/tables/")
    assert decode.call_count == PAGE_SIZE


def test_home_counts_every_turn_and_reads_only_its_own_rows(db, client, settings, monkeypatch):
    settings.OLDMAID_RATE_LIMITS = False
    while len(client.get("/turns.json").json()["turns"]) < 21:
        Client().post(f"{client.post('/rooms/', {'by_turns': 'on'}).url}join/")
    assert "Your turn in 21 games" in client.get("/").text
    monkeypatch.setattr(store, "decode", decode := Mock(wraps=store.decode))
    client.get("/")
    assert MOST_TURNS <= decode.call_count <= MOST_OWN_TABLES
