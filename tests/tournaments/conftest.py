import secrets
from datetime import UTC, datetime

import pytest
import time_machine

from games import timing
from tests.support.matches import CHANCE
from tests.tournaments.hall import Hall
from tournaments.services import stages


@pytest.fixture
def hall(db, monkeypatch):
    """Makes tournaments, on a site that has been up for a minute and whose clock stands still."""
    monkeypatch.setattr(timing, "_CHANCE", CHANCE)
    monkeypatch.setattr(stages, "_CHANCE", CHANCE)
    monkeypatch.setattr(secrets, "randbits", CHANCE.getrandbits)
    with time_machine.travel(datetime.now(UTC).replace(microsecond=500), tick=False) as clock:
        yield lambda *names, **options: Hall(clock, names, options)
