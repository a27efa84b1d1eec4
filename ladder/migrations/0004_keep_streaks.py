from typing import Any

from django.db import migrations, models


def keep_streaks(apps: Any, schema_editor: Any) -> None:
    """Until now a daily duel that was given up counted for a streak, and none kept its calendar."""
    dailies = apps.get_model("ladder", "Duel").objects.exclude(day=None)
    forfeits = apps.get_model("games", "Match").objects.exclude(played_out_loser=None)
    dailies.filter(occasion__in=forfeits.values("occasion")).update(keeps_streak=True)
    player = apps.get_model("accounts", "Player").objects.filter(pk=models.OuterRef("player"))
    dailies.update(time_zone=models.Subquery(player.values("time_zone")))


class Migration(migrations.Migration):
    dependencies = [("ladder", "0003_showdowns_and_runs")]

    operations = [migrations.RunPython(keep_streaks, migrations.RunPython.noop)]
