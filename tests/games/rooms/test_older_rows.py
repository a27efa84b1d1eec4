"""Rooms that a release stored, after the migrations."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from games.models import Room
from games.services import rooms
from games.wording.names import name_of
from tests.support.migrations import as_of

STORED = Path(__file__).parents[1] / "table/stored"


def sample(name):
    return json.loads((STORED / f"{name}.json").read_text())


@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
def test_they_keep_their_made_up_names_and_their_lifetimes():
    upgraded = sample("room-2-under-way")
    upgraded["seats"][0]["person"].update(name="", alias="Bold Bear", account=False)
    family = sample("room-1-finished")
    family["seats"][0]["person"].update(name="Bold Bear", alias="Bold Bear")
    tables = {"FAMILY": family, "UNUSED": family | {"matches": 0}, "BROKEN": []}
    with as_of("games", "0012_avoidance") as apps:
        released = apps.get_model("games", "Room").objects
        released.create(code="NAMED", state=json.dumps(upgraded))
        for code, table in tables.items():
            last_month = timezone.now() - timedelta(days=30)
            released.create(code=code, state=json.dumps(table), active_at=last_month)
    rooms.expire_idle()
    assert {room.code for room in Room.objects.filter(closed_at=None)} == {"FAMILY", "NAMED"}
    for room in Room.objects.filter(closed_at=None):
        person = room.table.seats[0].person
        assert (person.name, person.alias) == ("", "bold-bear")
        assert name_of(person, masked=False) == "Bold Bear"
