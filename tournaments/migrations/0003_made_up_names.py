from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_waiting_and_byes"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="alias",
            field=models.CharField(
                blank=True,
                help_text="The key of their made-up name in this tournament.",
                max_length=32,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="made_up_names",
            field=models.BooleanField(default=False, help_text="No typed name is shown."),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="name",
            field=models.CharField(
                blank=True, help_text="As typed. Emptied by a ban or a deletion.", max_length=240
            ),
        ),
    ]
