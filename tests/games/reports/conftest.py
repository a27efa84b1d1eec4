import pytest

from tests.games.reports.support import Gathering
from tests.tournaments.conftest import hall

__all__ = ["hall"]


@pytest.fixture
def table(db):
    return Gathering("Ana", "Rude", "Cy")
