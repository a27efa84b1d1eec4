"""Undocumented parts of libraries that server/ builds on. test_outgoing.py has Twisted's buffer.

An override of a method that has been renamed raises nothing: it is just never called again.
"""

import asyncio
import inspect
from contextlib import closing

import psycopg
import pytest
from celery.worker import state
from twisted.internet.asyncioreactor import AsyncioSelectorReactor

from server.celery.broker import Consumer, Scheduler
from server.daphne.port import SteadyPort
from server.daphne.requests import BoundedHTTPFactory, BoundedRequest
from server.daphne.sockets import BoundedSocket
from server.daphne.web import WebServer
from server.postgres.base import ImpatientConnection


@pytest.mark.parametrize(
    "ours",
    [
        BoundedHTTPFactory,
        BoundedRequest,
        BoundedSocket,
        Consumer,
        ImpatientConnection,
        Scheduler,
        SteadyPort,
        WebServer,
    ],
)
def test_every_public_method_of_an_adapter_overrides_one(ours):
    methods = {name for name, each in vars(ours).items() if inspect.isfunction(each)}
    public = {name for name in methods if not name.startswith("_")}
    assert public
    assert public - set(dir(ours.__base__)) == set()


def test_psycopg_can_be_told_how_long_to_wait():
    assert "timeout" in inspect.signature(psycopg.Connection.wait).parameters


def test_celerys_worker_heeds_its_flag_to_stop(monkeypatch):
    monkeypatch.setattr(state, "should_stop", True)
    with pytest.raises(SystemExit):
        state.maybe_shutdown()


def test_twisteds_timers_go_by_the_clock_that_it_is_given():
    with closing(asyncio.new_event_loop()) as loop:
        reactor = AsyncioSelectorReactor(loop)
        reactor.seconds = lambda: 100
        assert reactor.callLater(5, print).getTime() == 105
