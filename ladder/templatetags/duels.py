from typing import Any

from django import template

from accounts.models import Player
from games.engine.bots.characters import Character
from games.models import Match
from games.wording.sentences import say
from ladder import climbs, daily, gauntlet, sharing
from ladder.models import Duel

register = template.Library()

register.simple_tag(climbs.progress_of, name="progress_of")
register.simple_tag(daily.today_of, name="today_of")
register.filter("daily_result", sharing.result_in_words)


@register.filter
def name_of_bot(bot: Character) -> str:
    return say(bot.name)


@register.filter
def is_duel(occasion: str) -> bool:
    return bool(occasion) and Duel.objects.filter(occasion=occasion).exists()


@register.simple_tag
def own_duel(player: Player | None, occasion: str) -> Duel | None:
    """The duel that a table was laid for, if it is this player's."""
    return player.duels.filter(occasion=occasion).first() if player and occasion else None


@register.simple_tag
def run_going_on(player: Player | None) -> gauntlet.Result | None:
    result, _duels = gauntlet.latest_of(player)
    return result if result and not result.over else None


@register.simple_tag(takes_context=True)
def duel_in_history(context: template.Context, match: Match) -> Duel | None:
    """The first match to ask loads the duels of the whole page."""
    if not match.occasion:
        return None
    request: Any = context["request"]
    if not hasattr(request, "duels_shown"):
        occasions = {each.match.occasion for each in context["matches"]}
        request.duels_shown = Duel.objects.in_bulk(occasions, field_name="occasion")
    duel: Duel | None = request.duels_shown.get(match.occasion)
    return duel
