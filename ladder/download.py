"""Climbs, runs and duels in a player's data download."""

from collections import defaultdict
from typing import Any
from uuid import UUID

import msgspec

from accounts.models import Player
from games.models import Match
from ladder import gauntlet
from ladder.disclosure import is_disclosed
from ladder.scores import scored


def fields_for(player: Player) -> dict[str, Any]:
    runs = [
        {
            "id": each.run.pk,
            "started_at": each.run.started_at,
            "beaten": each.beaten,
            "lost": each.lost,
            "over": each.over,
        }
        for each in gauntlet.results(player.runs.order_by("pk"))
    ]
    climbs = player.climbs.order_by("pk").values("id", "started_at", "current")
    return {"climbs": list(climbs), "runs": runs, "duels": _duels(player)}


def _duels(player: Player) -> list[dict[str, Any]]:
    """An opponent's habits stay out of it while they are secret on the pages."""
    matches = defaultdict[str, dict[int, UUID]](dict)
    played = Match.objects.filter(occasion__in=player.duels.values("occasion"))
    for occasion, pk, match_id in played.order_by("finished_at").values_list(
        "occasion", "pk", "public_id"
    ):
        matches[occasion][pk] = match_id
    duels = []
    for each in scored(player.duels.prefetch_related("showdowns", "faces_seen")):
        duel, score, _ = each
        match_ids = matches[duel.occasion]
        duels.append(
            {
                "kind": duel.kind,
                "climb": duel.climb_id,
                "run": duel.run_id,
                "rung": duel.rung_number,
                "day": duel.day,
                "time_zone": duel.time_zone or None,
                "late": duel.late,
                "opponent": duel.rung.bot.slug,
                "started_at": duel.started_at,
                "won": score.won,
                "lost": score.lost,
                "outcome": score.outcome,
                "guess": duel.guess or None,
                "star": each.starred,
                "habits": duel.stored_secret["habits"] if is_disclosed(each) else None,
                "matches": list(match_ids.values()),
                "faces": {str(match_ids[it.match_id]): it.by_move for it in duel.faces_seen.all()},
                "showdowns": [
                    {
                        "after": it.after,
                        "passed": it.passed,
                        "finished_at": it.finished_at,
                        "fans": msgspec.to_builtins(it.fans),
                    }
                    for it in duel.showdowns.all()
                ],
            }
        )
    return duels
