from django import template

from games.engine.bots.characters import CAST, Character
from games.wording.sentences import say

register = template.Library()


@register.simple_tag
def cast() -> list[tuple[Character, str]]:
    """The bots that a host may add, each with its name in the reader's language."""
    return [(each, say(each.name)) for each in CAST]
