from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0002_capped_match")]

    operations = [
        migrations.RemoveIndex("standing", "board_order"),
        migrations.RenameModel("Standing", "BoardEntry"),
        migrations.AlterModelOptions("boardentry", {"verbose_name_plural": "board entries"}),
        migrations.RenameField("boardentry", "rank", "position"),
        migrations.AlterField(
            model_name="boardentry",
            name="position",
            field=models.PositiveIntegerField(
                help_text="In the list, ties broken. None if private or yet to qualify.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="boardentry",
            name="edition",
            field=models.ForeignKey(
                db_index=False,
                on_delete=models.CASCADE,
                related_name="entries",
                to="leaderboard.edition",
            ),
        ),
        migrations.AddIndex(
            "boardentry",
            models.Index(fields=["edition", "mode", "period", "position"], name="board_order"),
        ),
    ]
