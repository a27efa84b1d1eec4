from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0014_local_date_required")]

    operations = [
        migrations.AddField(
            model_name="connection",
            name="kind",
            field=models.CharField(
                db_default="room", help_text="Of topic. Each has its own limits.", max_length=16
            ),
        ),
        migrations.AddField(
            model_name="connection",
            name="dismissed",
            field=models.BooleanField(db_default=False, help_text="Its process is to close it."),
        ),
    ]
