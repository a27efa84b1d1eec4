from django import template

from accounts.models import Player
from games.engine.bots.characters import Character
from games.wording.sentences import say
from ladder import climbs, daily
from ladder.models import Duel

register = template.Library()

register.simple_tag(climbs.progress_of, name="progress_of")
register.simple_tag(daily.today_of, name="today_of")


@register.filter
def name_of_bot(bot: Character) -> str:
    return say(bot.name)


@register.simple_tag
def own_duel(player: Player | None, occasion: str) -> Duel | None:
    """The duel that a table was laid for, if it is this player's."""
    return player.duels.filter(occasion=occasion).first() if player and occasion else None
