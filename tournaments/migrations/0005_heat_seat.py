from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_aliases_and_banned_names")]

    operations = [
        migrations.RenameModel("Chair", "HeatSeat"),
        migrations.AlterField(
            model_name="heatseat",
            name="entrant",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="heat_seats", to="tournaments.entrant"
            ),
        ),
        migrations.AlterField(
            model_name="heatseat",
            name="heat",
            field=models.ForeignKey(
                db_index=False,
                on_delete=models.CASCADE,
                related_name="heat_seats",
                to="tournaments.heat",
            ),
        ),
    ]
