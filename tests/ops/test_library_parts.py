"""The undocumented parts of libraries that we build on, which docs/architecture.md lists.

An override of a method that has been renamed raises nothing: it is just never called again.
test_outgoing.py has Twisted's buffer, and tests/core has Django's compiler and template nodes.
"""

import asyncio
import inspect
from contextlib import closing
from importlib import import_module
from pkgutil import walk_packages
from queue import Empty, Queue

import psycopg
import pytest
from celery.worker import state
from channels.consumer import AsyncConsumer, get_handler_name
from daphne.ws_protocol import WebSocketFactory
from django.core.handlers.asgi import ASGIHandler
from kombu import Connection
from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.testing import StringTransport

from accounts.adapter import AccountAdapter
from core.consumers import JsonSocket
from server.celery import memory
from server.daphne.sockets import BoundedSocket

LIBRARIES = {"allauth", "celery", "channels", "daphne", "kombu", "psycopg", "twisted"}
OUR_OWN = {
    "AccountAdapter": {"forget_wrong_passwords"},
    "BoundedRequest": {"_refuse_over_limit"},
    "Scheduler": {"_is_wanted", "_queued"},
    "WebServer": {"_check_timeouts", "_finish_requests", "_listen", "_prepare"},
}


def adapters():
    """Every class under server/celery, daphne and postgres that extends a library's."""
    packages = [f"server.{name}" for name in ("celery", "daphne", "postgres")]
    found = (walk_packages(import_module(each).__path__, f"{each}.") for each in packages)
    modules = [import_module(module.name) for each in found for module in each]
    return [
        each
        for module in modules
        for each in vars(module).values()
        if inspect.isclass(each) and each.__module__ == module.__name__
        if each.__base__.__module__.partition(".")[0] in LIBRARIES
    ]


@pytest.mark.parametrize("ours", [*adapters(), AccountAdapter], ids=lambda each: each.__name__)
def test_every_method_of_an_adapter_overrides_one_unless_it_is_listed_as_our_own(ours):
    methods = {name for name, each in vars(ours).items() if inspect.isfunction(each)}
    assert methods - set(dir(ours.__base__)) == OUR_OWN.get(ours.__name__, set())


def test_django_hands_each_request_to_our_handler():
    assert "await self.handle(scope, receive, send)" in inspect.getsource(ASGIHandler.__call__)


def test_the_adapters_are_found():
    assert {BoundedSocket, memory.Channel} < set(adapters())


def test_kombu_waits_for_a_task_in_our_channel(monkeypatch):
    waits = []

    class Idle(Queue):
        def get(self, block=True, timeout=None):
            waits.append(timeout if block else 0)
            raise Empty

    with Connection(transport=memory.Transport) as broker, broker.SimpleQueue("idle") as queue:
        queue.consumer.consume()
        monkeypatch.setitem(memory.Channel.queues, "idle", Idle())
        with pytest.raises(TimeoutError):
            broker.drain_events(timeout=0)
    assert waits == [memory.LONGEST_WAIT_SECONDS]


def test_a_socket_finds_its_options_on_its_class_and_copies_none():
    class Socket(BoundedSocket):
        pass

    factory = WebSocketFactory(None)
    factory.setProtocolOptions(maxFramePayloadSize=77, openHandshakeTimeout=0)
    Socket.serve_for(factory)
    socket = factory.buildProtocol(None)
    socket.makeConnection(StringTransport())
    assert socket.maxFramePayloadSize == 77
    assert "maxFramePayloadSize" not in vars(socket)


def test_channels_finds_a_handler_by_the_type_of_a_message():
    for kind in ("connect", "receive", "disconnect"):
        assert hasattr(JsonSocket, get_handler_name({"type": f"websocket.{kind}"}))
    assert "self.base_send(" in inspect.getsource(AsyncConsumer.send)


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
