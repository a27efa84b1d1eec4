from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladder", "0001_initial")]

    operations = [
        migrations.RenameModel("Standing", "BestClimb"),
        migrations.AlterField(
            model_name="bestclimb",
            name="player",
            field=models.OneToOneField(
                on_delete=models.CASCADE, related_name="best_climb", to="accounts.player"
            ),
        ),
    ]
