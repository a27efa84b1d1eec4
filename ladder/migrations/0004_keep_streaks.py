from typing import Any

from django.db import migrations, models
from django.db.models import Count, Q


def keep_streaks(apps: Any, schema_editor: Any) -> None:
    """Until now a daily duel counted for a streak however it ended, and none kept its calendar."""
    dailies = apps.get_model("ladder", "Duel").objects.exclude(day=None)
    matches = apps.get_model("games", "Match").objects.filter(occasion__startswith="daily:")
    scores = matches.values("occasion").annotate(
        won=Count("pk", filter=~Q(loser=0)),
        lost=Count("pk", filter=Q(loser=0)),
        forfeits=Count("played_out_loser"),
    )
    ended = scores.filter(Q(won__gte=5) | Q(lost__gte=3) | Q(forfeits__gt=0))
    dailies.filter(occasion__in=ended.values("occasion")).update(keeps_streak=True)
    player = apps.get_model("accounts", "Player").objects.filter(pk=models.OuterRef("player"))
    dailies.update(time_zone=models.Subquery(player.values("time_zone")))


class Migration(migrations.Migration):
    dependencies = [("ladder", "0003_showdowns_and_runs")]

    operations = [migrations.RunPython(keep_streaks, migrations.RunPython.noop)]
