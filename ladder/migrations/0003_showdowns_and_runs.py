import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_devices"),
        ("games", "0016_slow_tables"),
        ("ladder", "0002_best_climb"),
    ]

    operations = [
        migrations.CreateModel(
            name="FacesSeen",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stored", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "started_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("current", models.BooleanField(default=True, help_text="No other run can go on.")),
            ],
        ),
        migrations.CreateModel(
            name="Showdown",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "after",
                    models.PositiveSmallIntegerField(help_text="How many matches had been played."),
                ),
                ("passed", models.BooleanField()),
                ("stored_fans", models.JSONField()),
                ("finished_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RemoveField(
            model_name="bestclimb",
            name="player",
        ),
        migrations.RemoveConstraint(
            model_name="duel",
            name="duel_has_a_rung_or_a_day",
        ),
        migrations.AddField(
            model_name="duel",
            name="keeps_streak",
            field=models.BooleanField(
                default=False,
                help_text="Ended under 1.0.0, when any end counted for a streak.",
            ),
        ),
        migrations.AddField(
            model_name="duel",
            name="late",
            field=models.BooleanField(
                default=False, help_text="Begun after its day, so for no streak."
            ),
        ),
        migrations.AddField(
            model_name="duel",
            name="time_zone",
            field=models.CharField(blank=True, help_text="That calendar's.", max_length=64),
        ),
        migrations.AlterField(
            model_name="duel",
            name="day",
            field=models.DateField(
                blank=True, db_index=True, help_text="By the player's calendar.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="duel",
            name="guess",
            field=models.CharField(
                blank=True, help_text="The tell named under 1.0.0.", max_length=64
            ),
        ),
        migrations.AlterField(
            model_name="duel",
            name="rung_number",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="Which opponent of the climb or the run, from 1.", null=True
            ),
        ),
        migrations.AddField(
            model_name="facesseen",
            name="duel",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="faces_seen",
                to="ladder.duel",
            ),
        ),
        migrations.AddField(
            model_name="facesseen",
            name="match",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.match"
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="runs",
                to="accounts.player",
            ),
        ),
        migrations.AddField(
            model_name="duel",
            name="run",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="duels",
                to="ladder.run",
            ),
        ),
        migrations.AddConstraint(
            model_name="duel",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("climb__isnull", False),
                        ("day", None),
                        ("run", None),
                        ("rung_number__gt", 0),
                    ),
                    models.Q(
                        ("climb", None),
                        ("day", None),
                        ("run__isnull", False),
                        ("rung_number__gt", 0),
                    ),
                    models.Q(
                        ("climb", None),
                        ("day__isnull", False),
                        ("run", None),
                        ("rung_number", None),
                    ),
                    _connector="OR",
                ),
                name="duel_has_a_climb_a_run_or_a_day",
            ),
        ),
        migrations.AddField(
            model_name="showdown",
            name="duel",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="showdowns",
                to="ladder.duel",
            ),
        ),
        migrations.DeleteModel(
            name="BestClimb",
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)), fields=("player",), name="one_current_run"
            ),
        ),
    ]
