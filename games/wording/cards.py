"""How a card looks and what it is called, in the reader's language."""

from dataclasses import dataclass

from games.engine import cards
from games.engine.card_names import NAMES
from games.engine.cards import Card
from games.engine.rulesets import RuleSet
from games.wording.sentences import say


@dataclass(frozen=True, slots=True)
class Face:
    sprite: str
    symbol: str
    name: str
    in_sentence: str


def face_of(card: Card, rules: RuleSet | None = None) -> Face:
    star = next((star for star in rules.stars if star.card == card), None) if rules else None
    name = star.name if star else NAMES[card]
    pictured = not star and card in (cards.PICTURE_MAID, *cards.PICTURE_PAIRS)
    return Face(
        sprite="characters" if pictured else "cards",
        symbol=f"card-{star.face if star else cards.picture(card)}",
        name=say(name.alone),
        in_sentence=say(name.in_sentence),
    )
