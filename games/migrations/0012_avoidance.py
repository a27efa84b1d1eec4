from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def avoid_those_reported(apps: Any, schema_editor: Any) -> None:
    avoidance, report = apps.get_model("games", "Avoidance"), apps.get_model("games", "Report")
    pairs = report.objects.exclude(reporter=None).values_list("reporter", "player").distinct()
    avoidance.objects.bulk_create(avoidance(player_id=one, other_id=other) for one, other in pairs)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_sign_in_key"),
        ("games", "0011_reports_from_tournaments"),
    ]

    operations = [
        migrations.CreateModel(
            name="Avoidance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="avoided_by",
                        to="accounts.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="avoidances",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "other"), name="avoided_once")
                ],
            },
        ),
        migrations.RunPython(avoid_those_reported, migrations.RunPython.noop),
    ]
