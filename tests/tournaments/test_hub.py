"""A tournament's pages are told of each change, and find it in the database if the news is lost."""

import asyncio
from dataclasses import replace
from itertools import count

import pytest
from asgiref.sync import sync_to_async
from django.db import connections
from django.test import Client

from accounts import players
from accounts.models import Player
from core.limits import LimitReached
from games import limits as room_limits
from games.live import hub as hub_module
from games.live.audience import Close
from games.services import arrivals as room_arrivals
from games.services import news, store
from games.services.arrivals import Visit
from games.table.play import moved
from tests.accounts.support import open_room
from tests.support.waiting import eventually
from tests.tournaments.hall import FOUR
from tournaments import limits
from tournaments.live import audience
from tournaments.models import Tournament
from tournaments.services.arrivals import TournamentCrowd

_ids = count()


def visit(browser, code, **options):
    session_key = browser.session.session_key if browser else None
    return Visit(f"page{next(_ids)}", code, session_key, "203.0.113.9", **options)


class Page:
    language = "en"

    def __init__(self, visit):
        self.visit, self.state, self.closed = visit, None, None

    async def show(self, state):
        self.state = state

    async def turn_away(self, refusal):
        self.closed = refusal.code

    async def close(self, code):
        self.closed = code


def follow(hall, name, change, has_come):
    """Open this entrant's page, make the change, and wait for it to reach the page."""
    page, occasion = Page(visit(hall.people[name], hall.code)), hall.snapshot.tournament.occasion

    def until(check):
        return asyncio.to_thread(eventually, lambda: check(page))

    async def story():
        hub = hub_module.Hub()
        await hub.add_socket(audience.TournamentAudience(occasion, hall.code), page.visit, page)
        await until(lambda it: it.state)
        assert not has_come(page)
        try:
            await sync_to_async(change)()
            await until(has_come)
        finally:
            await sync_to_async(connections.close_all)()
            await asyncio.wrap_future(hub._thread.submit(connections.close_all))

    asyncio.run(story())


@pytest.fixture(params=["by news alone", "with all news lost"])
def one_way(request, monkeypatch, transactional_db):
    monkeypatch.setattr(audience, "REST_SECONDS", 0)
    if request.param == "by news alone":
        monkeypatch.setattr(hub_module.Hub, "_reconcile", lambda self: asyncio.sleep(0))
    else:
        monkeypatch.setattr(hub_module, "HEARTBEAT_SECONDS", 0.05)
        monkeypatch.setattr(news, "addressed", lambda items, skip=None: {})


def test_a_page_learns_what_the_organiser_does(one_way, hall):
    it = hall("Ana")
    follow(it, "Ana", lambda: it.press("door"), lambda page: not page.state["door_open"])


def test_a_page_learns_of_moves_at_a_table_that_it_has_no_socket_in(one_way, hall):
    it = hall(*FOUR).start().seat_everyone()
    code, before = it.table_of("Ana"), it.shown_to("Ana")["tables"]

    def time_out(table, moment):
        return moved(table, table.play, table.play.match.time_out(), moment)

    def move():
        store.change(code, time_out)

    follow(it, "Ana", move, lambda page: page.state["tables"] != before)


def test_a_page_learns_of_a_ban_and_the_banned_one_is_closed(one_way, hall):
    it = hall("Ana", "Ben", "Cy")

    def ban(name):
        return lambda: players.ban(Player.objects.get(entries__name=name))

    follow(it, "Ana", ban("Ben"), lambda page: page.state["entrants"] == 2)
    follow(it, "Cy", ban("Cy"), lambda page: page.closed == Close.SIGNED_OUT)


def test_a_page_is_closed_once_its_tournament_is_deleted(transactional_db, hall, monkeypatch):
    monkeypatch.setattr(hub_module, "HEARTBEAT_SECONDS", 0.05)
    follow(hall("Ana"), "Ana", Tournament.objects.all().delete, lambda page: page.closed)


def refused(*visits):
    return [isinstance(it, LimitReached) for it in TournamentCrowd("node", visits).admit()]


def test_onlookers_shut_out_no_entrant_and_no_projector_of_the_organiser(hall, monkeypatch):
    monkeypatch.setattr(limits, "ONLOOKERS", replace(limits.ONLOOKERS, most=2))
    it = hall("Ana")
    onlookers = [visit(None, it.code, may_watch=True) for _ in range(3)]
    members = [visit(it.people["Ana"], it.code), visit(it.organiser, it.code, screen=True)]
    assert refused(*onlookers, *members) == [False, False, True, False, False]


@pytest.mark.parametrize("limit", ["SOCKETS_PER_ADDRESS", "SOCKETS_PER_PLAYER"])
def test_its_sockets_are_counted_apart_from_those_in_rooms(hall, monkeypatch, limit):
    for module in (limits, room_limits):
        if hasattr(module, limit):
            monkeypatch.setattr(module, limit, replace(getattr(module, limit), most=2))
    it, ana = hall(), Client()
    it.join("Ana", ana)
    room = open_room(ana)
    assert refused(visit(ana, it.code)) == [False]
    in_room = room_arrivals.admit("node", [visit(ana, room) for _ in range(3)])
    assert [isinstance(each, LimitReached) for each in in_room] == [False, False, True]
    assert refused(visit(ana, it.code), visit(ana, it.code)) == [False, True]
