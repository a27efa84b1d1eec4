"""A rule set's row in the reader's language. The long form is its template in games/rules/sets/."""

from dataclasses import dataclass

from django.utils.translation import get_language, gettext

from games.engine.cards import Card, Cards, picture
from games.engine.rulesets import DEFAULT_RULES, RULESETS, Direction, RuleSet
from games.wording.sentences import say


@dataclass(frozen=True, slots=True)
class Guide:
    """Its words are made as they are read, so one guide serves every language."""

    rules: RuleSet

    @property
    def id(self) -> str:
        return self.rules.id

    @property
    def name(self) -> str:
        return say(self.rules.name)

    @property
    def summary(self) -> str:
        return say(self.rules.summary)

    @property
    def emblem(self) -> Card:
        return self.rules.emblem

    @property
    def deck(self) -> str:
        return say(self.rules.deck)

    @property
    def pair(self) -> str:
        return say(self.rules.pairing.label)

    @property
    def pairing_tip(self) -> str:
        return say(self.rules.pairing.tip)

    @property
    def suspect(self) -> str:
        return say(self.rules.suspect or self.rules.losing_card.in_sentence)

    @property
    def loser(self) -> str:
        return say(self.rules.loser)

    @property
    def losing_card(self) -> str:
        return say(self.rules.losing_card.in_sentence)

    @property
    def losing_card_alone(self) -> str:
        return say(self.rules.losing_card.alone)

    @property
    def losers_title(self) -> str:
        return say(self.rules.losers_title.in_sentence)

    @property
    def losers_title_alone(self) -> str:
        return say(self.rules.losers_title.alone)

    @property
    def seats(self) -> str:
        return f"{self.rules.min_seats}–{self.rules.max_seats}"

    @property
    def neighbour(self) -> str:
        if self.rules.draw_from is Direction.NEXT:
            return gettext("Next player")
        return gettext("Previous player")

    @property
    def cast(self) -> Cards:
        """One card of each picture that comes in pairs."""
        twins = (card for card in self.rules.pack if card != self.rules.loner)
        return tuple({picture(card): card for card in twins}.values())


GUIDES = {rules.id: Guide(rules) for rules in RULESETS.values()}


def rules_choices() -> list[tuple[str, str]]:
    """Give a form field the function itself, so that it is called for each reader."""
    return [(guide.id, guide.name) for guide in GUIDES.values()]


def local_rules() -> str:
    """The id of the rules that the reader most likely knows, for a form to preselect."""
    known = (rules.id for rules in RULESETS.values() if get_language() in rules.known_in)
    return next(known, DEFAULT_RULES)
