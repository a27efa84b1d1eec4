from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from accounts.identity import GUEST_KEY, guest_mark
from tests.support.matches import record_match

START = datetime(2031, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def play(db):
    """Records matches an hour apart, unless `hour` says when."""
    hours = count()

    def play(*players, hour=None, **options):
        at = START + timedelta(hours=next(hours) if hour is None else hour)
        return record_match(players, at=at, **options)

    return play


@pytest.fixture
def visit(client):
    """Fetches a page as this player: an account, a guest or nobody."""

    def visit(player, address, **query):
        client.logout()
        if player and player.user:
            client.force_login(player.user)
        elif player:
            session = client.session
            session[GUEST_KEY] = guest_mark(player)
            session.save()
        return client.get(address, query)

    return visit
