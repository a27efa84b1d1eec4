"""Each rule set is a row of data; the rules in `match` read it and never ask which row it is."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from games.engine import cards
from games.engine.cards import Card, Cards


class Direction(IntEnum):
    NEXT = 1
    PREVIOUS = -1


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleSet:
    id: str
    name: str
    summary: str
    pack: Cards = cards.FRENCH_PACK
    removable: Cards = ()
    """The seed takes one of these out of the pack."""
    pair_by: Callable[[Card], str] = cards.rank
    loner: Card | None = None
    """A card that never pairs."""
    suspects: Cards = ()
    """Cards that a player who holds them may take for the Old Maid."""
    draw_from: Direction = Direction.PREVIOUS
    min_seats: int = 2
    max_seats: int = 8

    def pairs(self, one: Card, other: Card) -> bool:
        return self.loner not in (one, other) and self.pair_by(one) == self.pair_by(other)


_ROWS = (
    RuleSet(
        id="standard",
        name="Standard",
        summary="The queen of spades is the Old Maid, and never pairs.",
        removable=("QC",),
        loner="QS",
        suspects=("QS",),
        draw_from=Direction.NEXT,
        max_seats=4,
    ),
    RuleSet(
        id="classic",
        name="Classic",
        summary="One queen is taken out, and any of the others may be left over.",
        removable=cards.QUEENS,
        suspects=cards.QUEENS,
    ),
    RuleSet(
        id="pictures",
        name="Pictures",
        summary="Match the animals. No numbers to read.",
        pack=(*cards.PICTURE_PAIRS, cards.PICTURE_MAID),
        pair_by=cards.picture,
        loner=cards.PICTURE_MAID,
        suspects=(cards.PICTURE_MAID,),
        max_seats=6,
    ),
    RuleSet(
        id="babanuki",
        name="Babanuki",
        summary="The Japanese game: a whole pack, and a joker that nobody wants.",
        pack=(*cards.FRENCH_PACK, cards.JOKER),
        loner=cards.JOKER,
        suspects=(cards.JOKER,),
    ),
    RuleSet(
        id="jijinuki",
        name="Jijinuki",
        summary="A secret card is taken out, so nobody knows which card loses.",
        removable=cards.FRENCH_PACK,
    ),
    RuleSet(
        id="black_peter",
        name="Black Peter",
        summary="Pairs must match in colour too, and the jack of spades loses.",
        removable=("JC",),
        pair_by=cards.rank_and_colour,
        loner="JS",
        suspects=("JS",),
    ),
)

RULESETS = {rules.id: rules for rules in _ROWS}
DEFAULT_RULES = "standard"
