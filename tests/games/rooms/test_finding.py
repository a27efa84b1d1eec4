"""Open tables, on a site of their own, since every public table is everyone's business."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client

from games.services import store
from tests.support.site import Site
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def _town(site_settings):
    with Site(**site_settings()) as site:
        yield site


@pytest.fixture
def town(_town):
    yield _town
    _town.send_visitors_home()


def test_only_public_tables_that_wait_with_a_connected_host_are_listed(town):
    (private,) = town.table(1)
    (waiting,) = town.table(1, public="on", name="Secret Name")
    (playing,) = town.table(1, public="on")
    playing.do("start", fill=True)
    hostless = town.visitor().open_room(public="on")
    passer_by = town.visitor()
    page = passer_by.get("/").text
    codes = (private.code, waiting.code, playing.code, hostless)
    assert [code in page for code in codes] == [False, True, False, False]
    assert "Secret Name" not in page + passer_by.get(f"/r/{waiting.code}/").text
    waiting.close()
    eventually(lambda: waiting.code not in passer_by.get("/").text)


def test_a_stale_listing_gives_no_seat_but_an_invitation_does(town):
    (host,) = town.table(1, public="on", name="Secret Name")
    stranger, friend = town.visitor(), town.visitor()
    form = re.search(rf'action="(/r/{host.code}/join/)">(.*?)</form>', stranger.get("/").text, re.S)
    host.do("configure", public=False)

    sent = stranger.post(form[1], **dict(re.findall(r'name="(\w+)" value="(.*?)"', form[2])))
    assert sent.headers["location"] == "/"
    assert "no longer open to everyone" in stranger.get("/").text
    state = stranger.connect(host.code).state
    assert (state["you"], len(state["seats"]), "Secret Name" in str(state)) == (None, 1, False)
    friend.join(host.code)
    assert friend.connect(host.code).state["you"] == 1


def test_find_takes_the_fullest_table_of_its_kind_but_not_one_it_was_removed_from(town):
    (emptier,) = town.table(1, public="on", rules="classic")
    fuller, _ = town.table(2, public="on", rules="classic")
    seeker = town.visitor()
    assert seeker.open_room("/find/", mode="blind") == fuller.code
    fuller.do("remove", id=fuller.do("sync")["seats"][-1]["id"])
    town.visitor().join(emptier.code)
    assert seeker.open_room("/find/", mode="blind") == emptier.code


def test_four_who_search_at_once_meet_and_are_dealt_in_unasked(town):
    seekers = [town.visitor() for _ in range(4)]
    with ThreadPoolExecutor(4) as at_once:
        (code,) = set(at_once.map(lambda each: each.open_room("/find/", mode="bluff"), seekers))
    state = [seeker.connect(code) for seeker in seekers][-1].wait(lambda state: state["match"])
    assert (state["bluff"], state["public"], len(state["seats"])) == (True, True, 4)


def test_a_table_for_accounts_is_for_accounts(town):
    assert (
        "/accounts/login/" in town.visitor().post("/find/", accounts_only="on").headers["location"]
    )
    code = town.visitor().sign_up("ana").open_room("/find/", accounts_only="on")
    assert town.visitor().sign_up("ben").open_room("/find/", accounts_only="on") == code
    assert town.visitor().open_room("/find/") != code


def test_two_seekers_meet_though_the_first_was_offline_when_the_second_looked(open_room):
    first = Client()
    code = open_room("/find/", first)
    store.change(code, lambda table, now: offline_for(20, table, now))
    assert open_room("/find/") == code


def test_a_seeker_who_lost_their_seat_meanwhile_is_led_to_the_other(open_room):
    first = Client()
    deserted = open_room("/find/", first)
    assert store.change(deserted, lambda table, now: offline_for(31, table, now)).table.seats == ()
    second = open_room("/find/")
    assert first.post(f"/r/{deserted}/join/").url == f"/r/{second}/"
    assert len(store.load(second).table.seats) == 2


def offline_for(seconds, table, moment):
    return table.with_each_seat(lambda seat: seat.but(offline_since=moment.now - seconds * 1000))
