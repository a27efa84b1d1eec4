"""What pages say about each rule set in brief. The long form is in its template."""

from dataclasses import dataclass

from games.engine.cards import Card, Cards, picture
from games.engine.rulesets import RULESETS, Direction, RuleSet


@dataclass(frozen=True, slots=True, kw_only=True)
class Guide:
    rules: RuleSet
    emblem: Card
    """The card that stands for the rule set, or `back` where that is a secret."""
    deck: str
    pair: str = "Same rank"
    loser: str
    losing_card: str = "the Old Maid"
    """As the table calls it in a sentence. It has no pronoun, since it may be a she, he or it."""
    losers_title: str = "the Old Maid"
    """What the table calls whoever is left with that card."""

    @property
    def seats(self) -> str:
        return f"{self.rules.min_seats}–{self.rules.max_seats}"

    @property
    def neighbour(self) -> str:
        return "Next player" if self.rules.draw_from is Direction.NEXT else "Previous player"

    @property
    def cast(self) -> Cards:
        """One card of each picture that comes in pairs."""
        twins = (card for card in self.rules.pack if card != self.rules.loner)
        return tuple({picture(card): card for card in twins}.values())


_GUIDES = (
    Guide(
        rules=RULESETS["standard"],
        emblem="QS",
        deck="51 cards: no queen of clubs",
        loser="Queen of spades",
    ),
    Guide(
        rules=RULESETS["classic"],
        emblem="QH",
        deck="51 cards: one queen missing",
        loser="The last queen",
        losing_card="the last queen",
    ),
    Guide(
        rules=RULESETS["pictures"],
        emblem="fox-1",
        deck="12 pairs of animals and the Old Maid",
        pair="Same animal",
        loser="The Old Maid",
    ),
    Guide(
        rules=RULESETS["babanuki"],
        emblem="JK",
        deck="52 cards and a joker",
        loser="The joker",
        losing_card="the joker",
    ),
    Guide(
        rules=RULESETS["jijinuki"],
        emblem="back",
        deck="51 cards: one hidden away",
        loser="A secret card",
        losing_card="the odd card",
    ),
    Guide(
        rules=RULESETS["black_peter"],
        emblem="JS",
        deck="51 cards: no jack of clubs",
        pair="Same rank and colour",
        loser="Jack of spades",
        losing_card="Black Peter",
        losers_title="Black Peter",
    ),
)

GUIDES = {guide.rules.id: guide for guide in _GUIDES}
