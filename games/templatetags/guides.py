from django import template

from games.engine.rulesets import RuleSet
from games.wording.rulesets import GUIDES, Guide

register = template.Library()


@register.inclusion_tag("games/rules/shelf.html")
def deck_shelf(without: Guide) -> dict[str, list[Guide]]:
    """Links to the other rule sets' pages."""
    return {"guides": [each for each in GUIDES.values() if each is not without]}


@register.simple_tag
def roomiest_guide() -> Guide:
    """The first of those that seat the most, for a table that has filled up."""
    return max(GUIDES.values(), key=lambda each: each.rules.max_seats)


@register.simple_tag
def childrens_guide() -> Guide:
    return next(each for each in GUIDES.values() if each.rules.needs_no_reading)


@register.filter
def guide(rules: RuleSet) -> Guide:
    """For a page that has only the row: `{% with guide=table.rules|guide %}`."""
    return GUIDES[rules.id]
