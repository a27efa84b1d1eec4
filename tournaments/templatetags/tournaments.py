from typing import Any

from django import template
from django.db.models import QuerySet

from accounts.models import Player
from core.prepared import prepared
from games.models import Match
from tournaments.models import OCCASION_PREFIX, Heat, Tournament
from tournaments.services import snapshots

register = template.Library()
MOST_ON_THE_HOME_PAGE = 2


@register.filter
def is_of_a_tournament(occasion: str) -> bool:
    return occasion.startswith(OCCASION_PREFIX)


@register.simple_tag(takes_context=True)
def heat_shown(context: template.Context) -> Heat | None:
    """For a room's page or big screen. Each of its slots asks, so the request remembers."""
    if not is_of_a_tournament(context["occasion"]):
        return None
    request: Any = context["request"]
    if not hasattr(request, "heat"):
        heats = Heat.objects.select_related("tournament")
        request.heat = heats.filter(
            room=context["code"], tournament__occasion=context["occasion"]
        ).first()
    heat: Heat | None = request.heat
    return heat


@register.simple_tag
def standing_in(tournament: Tournament, player: Player | None) -> dict[str, int] | None:
    """None until they have played."""
    snapshot = snapshots.current(tournament.code)
    entry = snapshot.entry_of(player.pk if player else None)
    own = (it for it in snapshot.placed if entry and it[1].entrant == entry.id and it[1].played)
    return next(({"place": place, "points": each.points} for place, each in own), None)


@register.simple_tag
def entry_has_moved(tournament: Tournament, player: Player | None) -> bool:
    return bool(player and snapshots.current(tournament.code).entry_taken_from(player.pk))


@register.simple_tag
def own_tournament(player: Player | None, match: Match) -> Tournament | None:
    """The one that a match was played in, if it is still kept and this player was in it."""
    return Tournament.objects.of(player).filter(occasion=match.occasion).first() if player else None


@register.simple_tag
def unfinished_tournaments(player: Player | None) -> list[Tournament]:
    return _unfinished(player.pk) if player else []


@prepared
def _unfinished(player: int) -> QuerySet[Tournament]:
    own = Tournament.objects.of(player).filter(finished_at=None)
    return own.order_by("-since")[:MOST_ON_THE_HOME_PAGE]
