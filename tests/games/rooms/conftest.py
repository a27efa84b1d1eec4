import pytest
from django.test import Client


@pytest.fixture
def open_room(db):
    """Opens a room as a new guest, and returns its code."""
    return lambda path="/rooms/", host=None, **fields: (
        (host or Client()).post(path, fields).url.split("/")[2]
    )
