import pytest

from tests.support.matches import account


@pytest.fixture
def club(db):
    return [account(name) for name in ("ana", "Ben", "cy", "Dee")]
