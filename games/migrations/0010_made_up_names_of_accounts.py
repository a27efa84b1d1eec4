import json
from collections.abc import Iterator
from typing import Any

from django.db import migrations, models


def accounts_in(value: Any) -> Iterator[dict[str, Any]]:
    """Each copy of an account's person, wherever a room of format 1 or 2 holds one."""
    if isinstance(value, dict):
        if value.get("account") is True and "alias" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from accounts_in(each)


def store_aliases(apps: Any, schema_editor: Any) -> None:
    """Rooms held a made-up name only for guests."""
    accounts = apps.get_model("accounts", "Player").objects.exclude(user=None)
    aliases = dict(accounts.values_list("pk", "alias"))
    rooms = apps.get_model("games", "Room").objects
    for code in list(rooms.filter(closed_at=None).values_list("code", flat=True)):
        try:
            table = json.loads(rooms.get(code=code).state)
        except ValueError:
            # A damaged room must not stop the upgrade.
            continue
        if people := list(accounts_in(table)):
            for person in people:
                person["alias"] = aliases.get(person["player"], "")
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
