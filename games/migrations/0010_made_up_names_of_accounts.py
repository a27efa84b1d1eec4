import json
from collections.abc import Iterator
from typing import Any

from django.db import migrations, models


def people_in(value: Any) -> Iterator[dict[str, Any]]:
    """Each copy of a person, wherever a room of format 1 or 2 holds one."""
    if isinstance(value, dict):
        if "account" in value and "alias" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from people_in(each)


def store_aliases(apps: Any, schema_editor: Any) -> None:
    """Rooms held a made-up name only for guests, and kept a banned player's tournament name."""
    players = apps.get_model("accounts", "Player").objects
    of_accounts = dict(players.exclude(user=None).values_list("pk", "alias"))
    of_banned = dict(players.filter(banned=True).values_list("pk", "alias"))
    rooms = apps.get_model("games", "Room").objects
    for code in list(rooms.filter(closed_at=None).values_list("code", flat=True)):
        try:
            table = json.loads(rooms.get(code=code).state)
        except ValueError:
            # A damaged room must not stop the upgrade.
            continue
        for person in people_in(table):
            if person["account"]:
                person["alias"] = of_accounts.get(person["player"], "")
            if person.get("entered_as") and person["player"] in of_banned:
                person["entered_as"] = of_banned[person["player"]]
        rooms.filter(code=code).update(state=json.dumps(table, separators=(",", ":")))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_sign_in_key"),
        ("games", "0009_reports"),
    ]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="among_strangers",
            field=models.BooleanField(help_text="Everyone went by their made-up name."),
        ),
        migrations.AlterField(
            model_name="rivalry",
            name="met_by_name",
            field=models.BooleanField(
                default=False,
                help_text="They have shared a table at which people went by their own names.",
            ),
        ),
        migrations.RunPython(store_aliases, migrations.RunPython.noop),
    ]
