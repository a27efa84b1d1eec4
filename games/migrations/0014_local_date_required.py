from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0013_fill_in_older_rows")]

    operations = [
        migrations.AlterField(
            model_name="participant",
            name="local_date",
            field=models.DateField(help_text="By its player's calendar, or else by UTC."),
        ),
    ]
