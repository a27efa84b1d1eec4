from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0002_capped_match")]

    operations = [
        migrations.RemoveIndex(model_name="standing", name="board_order"),
        migrations.RenameField(model_name="standing", old_name="rank", new_name="position"),
        migrations.AlterField(
            model_name="standing",
            name="position",
            field=models.PositiveIntegerField(
                help_text="Its turn in the list, not its rank. None if private or yet to qualify.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["edition", "mode", "period", "position"], name="board_order"
            ),
        ),
    ]
