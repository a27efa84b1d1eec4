"""Sockets that arrive together are each judged as if they had come one after another."""

from dataclasses import replace
from itertools import count

import pytest
from django.test import Client

from core.limits import LimitReached
from games import limits
from games.engine.refusal import Code
from games.models import Connection
from games.services import arrivals, rooms, sockets, store
from tests.accounts.support import open_room, sign_up

pytestmark = pytest.mark.django_db
_ids = count()


def visit(client, code, address="203.0.113.9", **options):
    session_key = client.session.session_key if client else None
    return arrivals.Visit(f"socket{next(_ids)}", code, session_key, address, **options)


def hosts(number):
    return [(client := Client(), open_room(client)) for _ in range(number)]


def test_a_crowd_of_guests_takes_no_more_statements_than_one(django_assert_num_queries):
    visits = [visit(*host) for host in hosts(6)]
    for crowd in (visits[:1], visits[1:]):
        with django_assert_num_queries(9):
            arrivals.admit("node", crowd)
    assert [store.load(it.code).table.seats[0].sockets for it in visits] == [
        (it.socket,) for it in visits
    ]


def test_each_has_its_own_outcome(client):
    sign_up(client, "ana")
    anas, ((guest, guests), (gone, closed)) = open_room(client), hosts(2)
    rooms.close(closed)
    visits = [
        visit(client, anas),
        visit(guest, guests),
        visit(guest, anas, may_watch=True),
        replace(visit(None, anas, may_watch=True), session_key="no\0such"),
        visit(guest, anas),
        visit(guest, "ZZZZZZ"),
        visit(gone, closed),
    ]
    outcomes = arrivals.admit("node", visits)
    admitted = list(zip(visits, outcomes[:4], strict=False))
    assert [room.table.number_at(it.socket) for it, (room, _) in admitted] == [0, 0, None, None]
    assert [news.topic for _, (_, news) in admitted if news.snapshot] == [anas, guests]
    assert [it.code for it in outcomes[4:]] == [Code.NOT_SEATED, Code.UNKNOWN_ROOM, Code.EXPIRED]
    assert Connection.objects.count() == 4


@pytest.mark.parametrize(
    "limit", ["SOCKETS_PER_ADDRESS", "SOCKETS_PER_PLAYER", "WATCHERS_PER_ROOM"]
)
def test_a_limit_counts_those_stored_and_those_in_the_same_crowd(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, replace(getattr(limits, limit), most=3))
    (_, code), (watcher, _) = hosts(2)
    arrivals.admit("node", [visit(watcher, code, may_watch=True)])
    outcomes = arrivals.admit("node", [visit(watcher, code, may_watch=True) for _ in range(4)])
    assert [isinstance(it, LimitReached) for it in outcomes] == [False, False, True, True]


def test_sockets_leave_together_even_from_a_room_that_has_closed():
    staying, closing = hosts(2)
    visits = [visit(*staying), visit(*staying), visit(*closing)]
    arrivals.admit("node", visits)
    rooms.close(closing[1])
    sockets.depart([sockets.Departure(it.code, it.socket) for it in visits])
    assert not store.load(staying[1]).table.seats[0].connected
    assert not Connection.objects.exists()
