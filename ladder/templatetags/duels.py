from collections.abc import Iterable
from typing import Any

from django import template
from django.db.models import QuerySet

from accounts.models import Player
from core.prepared import prepared
from games.engine.bots.characters import Character
from games.models import Match
from games.wording.sentences import say
from ladder import climbs, daily, gauntlet, sharing
from ladder.models import Duel

register = template.Library()

register.simple_tag(climbs.position_of)
register.simple_tag(daily.today_of, name="today_of")
register.simple_tag(gauntlet.under_way, name="run_going_on")
register.filter("daily_result", sharing.result_in_words)


@register.filter
def name_of_bot(bot: Character) -> str:
    return say(bot.name)


@register.simple_tag(takes_context=True)
def duel_at(context: template.Context, occasion: str) -> Duel | None:
    """The duel that a table was laid for."""
    return _duels_shown(context, [occasion]).get(occasion) if occasion else None


@register.simple_tag(takes_context=True)
def own_duel(context: template.Context, player: Player | None, occasion: str) -> Duel | None:
    """The duel that a table was laid for, if it is this player's."""
    duel = duel_at(context, occasion)
    return duel if duel and player and duel.player_id == player.pk else None


@register.simple_tag(takes_context=True)
def duel_in_history(context: template.Context, match: Match) -> Duel | None:
    occasions = (each.match.occasion for each in context["matches"])
    return _duels_shown(context, occasions).get(match.occasion) if match.occasion else None


def _duels_shown(context: template.Context, occasions: Iterable[str]) -> dict[str, Duel]:
    """Many slots of a page ask. The first loads the duels of all the page's `occasions`."""
    request: Any = context["request"]
    if not hasattr(request, "duels_shown"):
        request.duels_shown = {duel.occasion: duel for duel in _duels([*filter(None, occasions)])}
    duels: dict[str, Duel] = request.duels_shown
    return duels


@prepared
def _duels(occasions: list[str]) -> QuerySet[Duel]:
    return Duel.objects.filter(occasion__in=occasions)
