from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="given_up",
            field=models.BooleanField(
                default=False, help_text="The organiser has said to go on without them."
            ),
        ),
        migrations.AddField(
            model_name="heat",
            name="bye",
            field=models.BooleanField(
                default=False, help_text="One person came, and scores without it."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="waiting",
            field=models.BooleanField(default=False, help_text="For its players: most have gone."),
        ),
    ]
