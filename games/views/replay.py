from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from games.engine.record import Record, UnsoundRecordError
from games.engine.rulesets import RULESETS
from games.history.charts import journey_chart
from games.history.facts import facts_of
from games.history.scenes import Scene, scenes_of
from games.models import Match
from games.views.finished import ShownMatch, shown


@require_safe
def replay(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    """Like the record, it is open to whoever has the match's id."""
    match = get_object_or_404(Match, public_id=match_id)
    table = shown(match, match.participants.select_related("player__user"), request.player)
    try:
        scenes = scenes_of(match.record)
    except UnsoundRecordError as problem:
        return render(request, "games/replay/unsound.html", {"match": match, "problem": problem})
    facts = facts_of(match.record)
    journey = journey_chart(facts)
    context = {
        "table": table,
        "match": match,
        "facts": facts,
        "losing_card": table.guide.losing_card,
        "scenes": [_with_seats(scene, table) for scene in scenes],
        "opener": table.seats[match.record["opener"]],
        "standings": [(seat, facts.seats[seat.number]) for seat in table.in_order_of_place],
        "stops": [(stop.move, table.seats[stop.seat]) for stop in facts.journey],
        "journey": journey,
        "script": {
            "rules": match.rules,
            "maid": facts.maid,
            "maidName": table.guide.losing_card_alone,
            "scenes": [asdict(scene) for scene in scenes],
            "progress": journey.progress,
            "deal": deal_to_check(match.record),
        },
    }
    return render(request, "games/replay.html", context)


def _with_seats(scene: Scene, table: ShownMatch) -> dict[str, Any]:
    """A template cannot look a seat up by its number."""
    return {
        "kind": scene.kind,
        "draw": scene.draw,
        "mover": scene.draw and table.seats[scene.draw.by],
        "source": scene.draw and table.seats[scene.draw.source],
        "newly_safe": [table.seats[seat] for seat in scene.newly_safe],
    }


def deal_to_check(record: Record) -> dict[str, Any]:
    """What the browser needs to make the deal again for itself."""
    rules = RULESETS[record["rules"]]
    return {
        "seed": record["seed"],
        "commitment": record["commitment"],
        "pack": rules.pack,
        "removable": rules.removable,
        "hands": record["deal"],
    }
