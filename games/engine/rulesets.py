"""Each rule set is a row of data: its rules, its words and its art.

The engine, the pages and the scripts read a row, and never ask which row it is.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from games.engine import card_names, cards
from games.engine.card_names import Name
from games.engine.cards import Card, Cards
from games.engine.messages import InContext, Message

FACE_DOWN = "back"
"""Stands in for a card where a picture must not show which."""


class Direction(IntEnum):
    NEXT = 1
    PREVIOUS = -1


@dataclass(frozen=True, slots=True)
class Pairing:
    key: Callable[[Card], str]
    """Two cards with the same key are a pair."""
    label: Message
    tip: Message


@dataclass(frozen=True, slots=True)
class Star:
    """A card with a face and a name of its own. Its symbol in cards.svg is `card-<face>`."""

    card: Card
    face: str
    name: Name


BY_RANK = Pairing(
    cards.rank,
    Message("Same rank"),
    Message("Pick any card. Two of the same rank make a pair, and leave your hand."),
)
BY_RANK_AND_COLOUR = Pairing(
    cards.rank_and_colour,
    Message("Same rank and colour"),
    Message("Pick any card. Two of the same rank and colour make a pair, and leave your hand."),
)
BY_PICTURE = Pairing(
    cards.picture,
    Message("Same animal"),
    Message("Pick any card. Two of the same picture make a pair, and leave your hand."),
)

# Translators: The capitalised form stands alone as a label; the other is used in sentences.
_THE_OLD_MAID = Name(Message("The Old Maid"), Message("the Old Maid"))
_LOSER_AS_MAID = Name(
    InContext("the loser", "The Old Maid"), InContext("the loser, in a sentence", "the Old Maid")
)
_LOSER_AS_PETER = Name(
    InContext("the loser", "Black Peter"), InContext("the loser, in a sentence", "Black Peter")
)


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleSet:
    id: str

    pack: Cards = cards.FRENCH_PACK
    removable: Cards = ()
    """The seed takes one of these out of the pack."""
    pairing: Pairing = BY_RANK
    loner: Card | None = None
    """A card that never pairs."""
    suspects: Cards = ()
    """Cards that a player who holds them may take for the Old Maid."""
    draw_from: Direction = Direction.PREVIOUS
    min_seats: int = 2
    max_seats: int = 8

    name: Message
    summary: Message
    deck: Message
    loser: Message
    """Which card loses, for the table that compares the rule sets."""
    losing_card: Name = _THE_OLD_MAID
    """What the table calls that card. It has no pronoun, since it may be a she, he or it."""
    losers_title: Name = _LOSER_AS_MAID
    """What the table calls whoever is left with it."""
    suspect: Message | None = None
    """What a player who holds one of `suspects` is told that it is, if not the losing card."""

    needs_no_reading: bool = False
    """Whether to suggest it for a child who cannot read."""
    known_in: tuple[str, ...] = ()
    """The languages whose speakers know the game by these rules."""

    emblem: Card
    """The card that stands for the rule set, or FACE_DOWN."""
    stars: tuple[Star, ...] = ()
    names_last_card: bool = True
    """Whether the result says which card was left, or the loser's title has said it already."""
    reveals_removed: bool = False
    """Whether the card taken out is a secret that the result turns over."""

    def pairs(self, one: Card, other: Card) -> bool:
        return self.loner not in (one, other) and self.pairing.key(one) == self.pairing.key(other)


_ROWS = (
    RuleSet(
        id="standard",
        removable=("QC",),
        loner="QS",
        suspects=("QS",),
        draw_from=Direction.NEXT,
        max_seats=4,
        # Translators: The name of a rule set, as are Classic, Pictures, Babanuki and Jijinuki.
        name=Message("Standard"),
        summary=Message("The queen of spades is the Old Maid, and never pairs."),
        deck=Message("51 cards: no queen of clubs"),
        loser=Message("Queen of spades"),
        emblem="QS",
        stars=(Star("QS", "maid", card_names.OLD_MAID),),
        names_last_card=False,
    ),
    RuleSet(
        id="classic",
        removable=cards.QUEENS,
        suspects=cards.QUEENS,
        name=Message("Classic"),
        summary=Message("One queen is taken out, and any of the others may be left over."),
        deck=Message("51 cards: one queen missing"),
        loser=Message("The last queen"),
        losing_card=Name(Message("The last queen"), Message("the last queen")),
        suspect=Message("a lone queen"),
        emblem="QH",
    ),
    RuleSet(
        id="pictures",
        pack=(*cards.PICTURE_PAIRS, cards.PICTURE_MAID),
        pairing=BY_PICTURE,
        loner=cards.PICTURE_MAID,
        suspects=(cards.PICTURE_MAID,),
        max_seats=6,
        name=Message("Pictures"),
        summary=Message("Match the animals. No numbers to read."),
        deck=Message("12 pairs of animals and the Old Maid"),
        loser=Message("The Old Maid"),
        needs_no_reading=True,
        emblem="fox-1",
        names_last_card=False,
    ),
    RuleSet(
        id="babanuki",
        pack=(*cards.FRENCH_PACK, cards.JOKER),
        loner=cards.JOKER,
        suspects=(cards.JOKER,),
        name=Message("Babanuki"),
        summary=Message("The Japanese game: a whole pack, and a joker that nobody wants."),
        deck=Message("52 cards and a joker"),
        loser=Message("The joker"),
        losing_card=Name(Message("The joker"), Message("the joker")),
        known_in=("ja",),
        emblem=cards.JOKER,
    ),
    RuleSet(
        id="jijinuki",
        removable=cards.FRENCH_PACK,
        name=Message("Jijinuki"),
        summary=Message("A secret card is taken out, so nobody knows which card loses."),
        deck=Message("51 cards: one hidden away"),
        loser=Message("A secret card"),
        losing_card=Name(Message("The odd card"), Message("the odd card")),
        emblem=FACE_DOWN,
        reveals_removed=True,
    ),
    RuleSet(
        id="black_peter",
        removable=("JC",),
        pairing=BY_RANK_AND_COLOUR,
        loner="JS",
        suspects=("JS",),
        name=InContext("a rule set", "Black Peter"),
        summary=Message("Pairs must match in colour too, and the jack of spades loses."),
        deck=Message("51 cards: no jack of clubs"),
        loser=Message("Jack of spades"),
        losing_card=card_names.BLACK_PETER,
        losers_title=_LOSER_AS_PETER,
        known_in=("de", "pl"),
        emblem="JS",
        stars=(Star("JS", "peter", card_names.BLACK_PETER),),
    ),
)

RULESETS = {rules.id: rules for rules in _ROWS}
DEFAULT_RULES = "standard"
