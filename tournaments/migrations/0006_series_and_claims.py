import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_devices"),
        ("tournaments", "0005_heat_seat"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="carried",
            field=models.BooleanField(default=False, help_text="Over from the tournament before."),
        ),
        migrations.AddField(
            model_name="entrant",
            name="earlier_points",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entrant",
            name="earlier_titles",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entrant",
            name="earlier_tournaments",
            field=models.PositiveSmallIntegerField(default=0, help_text="Played in."),
        ),
        migrations.AddField(
            model_name="entrant",
            name="former_player",
            field=models.ForeignKey(
                blank=True,
                help_text="Who had it until a claim was approved, and is told so.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="former_entries",
                to="accounts.player",
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="withdrawn",
            field=models.BooleanField(
                default=False, help_text="By themselves. They may come back."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="number",
            field=models.PositiveSmallIntegerField(default=1, help_text="Within its series."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="series",
            field=models.CharField(
                db_index=True,
                default="",
                help_text="The code of its series' first tournament, which is the one shown for joining.",
                max_length=6,
            ),
            preserve_default=False,
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "refused",
                    models.BooleanField(
                        default=False, help_text="Kept, so that its page can say so."
                    ),
                ),
                (
                    "entrant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claim",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entry_claims",
                        to="accounts.player",
                    ),
                ),
            ],
        ),
    ]
