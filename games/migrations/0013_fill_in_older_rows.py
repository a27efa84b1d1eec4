import json
from datetime import UTC
from typing import Any

from django.db import migrations
from django.db.models.functions import TruncDate

LASTING_DAYS = 365


def date_seats(apps: Any, schema_editor: Any) -> None:
    """A seat with no date was counted by UTC."""
    undated = apps.get_model("games", "Participant").objects.filter(local_date=None)
    undated.update(local_date=TruncDate("finished_at", tzinfo=UTC))


def with_alias_as_key(value: dict[str, Any]) -> dict[str, Any]:
    """As accounts' migration 0002 did for players, if `value` is a room's copy of one."""
    if "account" in value and " " in value.get("alias", ""):
        if value["name"] == value["alias"]:
            value["name"] = ""
        value["alias"] = value["alias"].lower().replace(" ", "-")
    return value


def was_lasting(table: dict[str, Any]) -> bool:
    """A room of format 1 was stored before `idle_days` was, and so has the default."""
    people = sum(bool(seat.get("person")) for seat in table["seats"])
    return not table["options"]["public"] and table["matches"] > 0 and people > 1


def update_rooms(apps: Any, schema_editor: Any) -> None:
    rooms = apps.get_model("games", "Room").objects
    for code in list(rooms.filter(closed_at=None).values_list("code", flat=True)):
        room = rooms.filter(code=code)
        try:
            table = json.loads(room.get().state, object_hook=with_alias_as_key)
            room.update(state=json.dumps(table, separators=(",", ":")))
            if table["format"] == 1 and was_lasting(table):
                room.update(idle_days=LASTING_DAYS)
        except (ValueError, KeyError, TypeError, AttributeError):
            # A damaged room must not stop the upgrade.
            continue


class Migration(migrations.Migration):
    dependencies = [("games", "0012_avoidance")]

    operations = [
        migrations.RunPython(date_seats, migrations.RunPython.noop),
        migrations.RunPython(update_rooms, migrations.RunPython.noop),
    ]
