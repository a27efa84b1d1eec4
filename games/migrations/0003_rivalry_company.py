from typing import Any

from django.db import migrations, models
from django.db.models import Count, F, Q


def split_rivalries(apps: Any, schema_editor: Any) -> None:
    """Each rivalry covers all matches. Add its share among people only, and its share with bots."""
    rivalries = apps.get_model("games", "Rivalry")
    seats = apps.get_model("games", "Participant").objects
    accounts = apps.get_model("games", "Statistics").objects
    for statistics, player, until in list(accounts.values_list("pk", "player", "counted_until")):
        shares = (
            seats.filter(player=player, finished_at__lte=until)
            .values(opponent=F("match__participants__player"), with_bots=F("match__with_bots"))
            .annotate(
                matches=Count("pk"),
                losses=Count("pk", filter=Q(lost=True)),
                wins=Count("pk", filter=Q(match__participants__lost=True)),
                by_name=Count("pk", filter=Q(match__among_strangers=False)),
            )
        )
        rivalries.objects.bulk_create(
            rivalries(
                statistics_id=statistics,
                opponent_id=share["opponent"],
                company="bots" if share["with_bots"] else "people",
                matches=share["matches"],
                lost=share["losses"],
                opponent_lost=share["wins"],
                met_by_name=share["by_name"] > 0,
            )
            for share in shares
            if share["opponent"] not in (None, player)
        )


def drop_shares(apps: Any, schema_editor: Any) -> None:
    apps.get_model("games", "Rivalry").objects.exclude(company="all").delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0002_statistics")]

    operations = [
        migrations.RemoveConstraint(model_name="rivalry", name="one_rivalry_per_pair"),
        migrations.RemoveIndex(model_name="rivalry", name="closest_rivals"),
        migrations.AddField(
            model_name="rivalry",
            name="company",
            field=models.CharField(
                default="all", help_text="See games.history.summary.Company.", max_length=8
            ),
        ),
        migrations.AddIndex(
            model_name="rivalry",
            index=models.Index(
                fields=["statistics", "company", "-matches", "opponent"], name="closest_rivals"
            ),
        ),
        migrations.AddConstraint(
            model_name="rivalry",
            constraint=models.UniqueConstraint(
                fields=("statistics", "opponent", "company"), name="one_rivalry_per_company"
            ),
        ),
        migrations.RunPython(split_rivalries, drop_shares),
    ]
