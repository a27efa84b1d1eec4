from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_made_up_names_of_accounts"),
    ]

    operations = [
        migrations.AlterField(
            model_name="report",
            name="place",
            field=models.CharField(
                choices=[
                    ("table", "Table"),
                    ("profile", "Profile"),
                    ("leaderboard", "Leaderboard"),
                    ("tournament", "Tournament"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="whose",
            field=models.CharField(
                choices=[
                    ("own", "Their own name"),
                    ("local", "Someone who played on their device"),
                    ("entrant", "The name that they entered a tournament under"),
                    ("title", "The title that they gave a tournament"),
                ],
                max_length=16,
                verbose_name="whose name",
            ),
        ),
    ]
