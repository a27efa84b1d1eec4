from collections import defaultdict
from typing import Any

from django.utils.translation import ngettext_lazy

from accounts.export import DOWNLOAD_FIELDS
from accounts.models import Player
from accounts.stakes import STAKES, Stake
from games.models import Match
from games.registries import FOLLOWERS
from ladder import climbs, daily
from ladder.board import BestClimbFollower
from ladder.scores import scored

FOLLOWERS.add(BestClimbFollower)
STAKES.add(
    Stake(
        ngettext_lazy("%(count)d rung of the ladder", "%(count)d rungs of the ladder", "count"),
        lambda player: climbs.progress_of(player).cleared,
    )
)
STAKES.add(
    Stake(
        ngettext_lazy("A streak of %(count)d day", "A streak of %(count)d days", "count"),
        lambda player: daily.today_of(player).streak,
    )
)


@DOWNLOAD_FIELDS.add
def add_to_download(player: Player) -> dict[str, Any]:
    """An opponent's habits stay out of it until they are beaten, as on every page."""
    matches = defaultdict(list)
    played = Match.objects.filter(occasion__in=player.duels.values("occasion"))
    for occasion, match_id in played.order_by("finished_at").values_list("occasion", "public_id"):
        matches[occasion].append(match_id)
    duels = [
        {
            "kind": duel.kind,
            "climb": duel.climb_id,
            "rung": duel.rung_number,
            "day": duel.day,
            "opponent": duel.rung.bot.slug,
            "started_at": duel.started_at,
            "won": score.won,
            "lost": score.lost,
            "outcome": score.outcome,
            "guess": duel.guess or None,
            "star": duel.starred,
            "habits": duel.stored_secret["habits"] if score.outcome == "won" else None,
            "matches": matches[duel.occasion],
        }
        for duel, score in scored(player.duels.all())
    ]
    climbs = player.climbs.order_by("pk").values("id", "started_at", "current")
    return {"climbs": list(climbs), "duels": duels}
