from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_rivalry_company"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="idle_days",
            field=models.IntegerField(default=7, help_text="How long it lives unused."),
        ),
    ]
