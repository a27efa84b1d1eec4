import pytest

from games import timing
from tests.ladder.duelling import Climber
from tests.support.matches import CHANCE


@pytest.fixture
def climber(db, monkeypatch):
    """A browser that has never been here. Its deals are seeded, since one may end a match."""
    monkeypatch.setattr(timing, "_CHANCE", CHANCE)
    return Climber()
