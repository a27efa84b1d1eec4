import time
from typing import Any

from django.db import migrations, models


def note_site_as_up(apps: Any, schema_editor: Any) -> None:
    """An outage is a gap after a stored stretch, so the first needs one before it."""
    now = time.time_ns() // 1_000_000
    apps.get_model("games", "Uptime").objects.create(since=now, until=now)


class Migration(migrations.Migration):
    dependencies = [("games", "0015_connection_kind")]

    operations = [
        migrations.CreateModel(
            name="Uptime",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.BigIntegerField()),
                ("until", models.BigIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="room",
            name="open_seat",
            field=models.BooleanField(
                db_default=False, help_text="Slow, and waits for a stranger."
            ),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                condition=models.Q(("open_seat", True)),
                fields=["created_at"],
                name="room_open_seat",
            ),
        ),
        migrations.RunPython(note_site_as_up, migrations.RunPython.noop),
    ]
