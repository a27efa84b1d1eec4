from django import template

from games.guides import GUIDES, Guide

register = template.Library()


@register.inclusion_tag("games/rules/shelf.html")
def deck_shelf(without: Guide | None = None) -> dict[str, list[Guide]]:
    """Links to the rule sets' pages."""
    return {"guides": [guide for guide in GUIDES.values() if guide is not without]}
