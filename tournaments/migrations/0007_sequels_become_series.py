"""Tournaments that `sequel` links become a series, and each entrant brings their totals along."""

from collections import Counter, defaultdict
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone

from games.history.facts import places_of

Totals = defaultdict[int, Counter[str]]
"""By player."""
BYE_POINTS = 6


def points_for(places: tuple[int, ...]) -> list[int]:
    """As these tournaments were scored, whatever the rules become."""
    last = len(places)
    return [round(6 * (2 * (last - it) + 1 - places.count(it)) / (last - 1)) for it in places]


def link_series(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    tournaments.update(series=F("code"))
    linked = tournaments.exclude(sequel=None)
    for first in linked.exclude(pk__in=linked.values("sequel")):
        chain = [first]
        while chain[-1].sequel:
            chain.append(chain[-1].sequel)
        totals, entered = Totals(Counter), set[int]()
        for number, tournament in enumerate(chain, start=1):
            tournaments.filter(pk=tournament.pk).update(
                series=first.code, number=number, revision=F("revision") + 1
            )
            bring_totals(tournament, totals, entered)
            add_results(apps, tournament, totals)
        apps.get_model("games", "Room").objects.filter(code__in=[it.code for it in chain]).update(
            closed_at=timezone.now() + timedelta(days=730)
        )


def bring_totals(tournament: Any, totals: Totals, entered: set[int]) -> None:
    """`entered` has the players of the tournaments before."""
    for entry in tournament.entrants.exclude(player=None).filter(superseded=False):
        total = totals[entry.player_id]
        tournament.entrants.filter(pk=entry.pk).update(
            carried=entry.player_id in entered,
            earlier_points=total["points"],
            earlier_titles=total["titles"],
            earlier_tournaments=total["tournaments"],
        )
        entered.add(entry.player_id)


def add_results(apps: Any, tournament: Any, totals: Totals) -> None:
    matches = apps.get_model("games", "Match").objects.filter(occasion=tournament.occasion)
    records = dict(matches.values_list("public_id", "record"))
    played = set()
    for heat in tournament.heats.filter(stage__lte=tournament.rounds):
        seats = heat.heat_seats.filter(sat_out=False).select_related("entrant").order_by("pk")
        places = places_of(records[heat.match]) if heat.match in records else ()
        scores = points_for(places) if places else [BYE_POINTS] * heat.bye
        for seat, points in zip(seats, scores, strict=False):
            if not seat.entrant.removed:
                totals[seat.entrant.player_id]["points"] += points
                played.add(seat.entrant.player_id)
    for player in played:
        totals[player]["tournaments"] += 1
    if tournament.champion:
        totals[tournament.champion.player_id]["titles"] += 1


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_series_and_claims")]

    operations = [migrations.RunPython(link_series, migrations.RunPython.noop)]
