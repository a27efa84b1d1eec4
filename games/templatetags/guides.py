from typing import NamedTuple

from django import template

from games.engine.rulesets import RuleSet
from games.wording.rulesets import GUIDES, Guide, local_rules

register = template.Library()


@register.inclusion_tag("games/rules/shelf.html")
def deck_shelf(without: Guide) -> dict[str, list[Guide]]:
    """Links to the other rule sets' pages."""
    return {"guides": [each for each in GUIDES.values() if each is not without]}


@register.simple_tag
def every_guide() -> list[Guide]:
    return list(GUIDES.values())


@register.simple_tag
def roomiest_guide() -> Guide:
    """The first of those that seat the most, for a table that has filled up."""
    return max(GUIDES.values(), key=lambda each: each.rules.max_seats)


@register.simple_tag
def childrens_guide() -> Guide:
    return next(each for each in GUIDES.values() if each.rules.needs_no_reading)


class Decks(NamedTuple):
    shown: list[Guide]
    folded: list[Guide]
    chosen: str

    @property
    def unfolded(self) -> bool:
        return GUIDES[self.chosen] in self.folded


@register.simple_tag
def decks_on_offer(chosen: str | None) -> Decks:
    """The reader's own deck is chosen, unless `chosen` is the id of another."""
    local = GUIDES[local_rules()]
    shown = [local, childrens_guide()]
    folded = [each for each in GUIDES.values() if each not in shown]
    return Decks(shown, folded, GUIDES.get(chosen or "", local).id)


@register.filter
def guide(rules: RuleSet) -> Guide:
    """For a page that has only the row: `{% with guide=table.rules|guide %}`."""
    return GUIDES[rules.id]
