from datetime import UTC, datetime

import pytest
from django.db import connection

from tests.notices.support import Friend, Game
from tests.support.push import push_service

MONDAY_NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(MONDAY_NOON, tick=False)
    return time_machine


@pytest.fixture
def service(db, settings, clock, monkeypatch):
    """The push service, on a site where it is noon."""
    if connection.in_atomic_block:
        # A courier lets go of its connection, which here holds the test's own transaction.
        monkeypatch.setattr(connection, "close", lambda: None)
    with push_service() as running:
        settings.OLDMAID_PUSH_ORIGINS = [running.origin]
        yield running


@pytest.fixture
def ana(service):
    return Friend("Ana", service)


@pytest.fixture
def ben(service):
    return Friend("Ben", service)


@pytest.fixture
def game(ana, ben):
    """A slow match in which Ana's turn has just begun. Nothing else is still to be told."""
    return Game.between(ana, ben)
