"""What each card is called, for pages and scripts alike."""

from dataclasses import dataclass

from games.engine import cards
from games.engine.cards import Card
from games.engine.messages import InContext, Message


@dataclass(frozen=True, slots=True)
class Name:
    """Both forms are written out, because articles and capitals follow no rule across languages."""

    alone: Message
    in_sentence: Message


# Translators: A card has two names: one that stands alone, and one for the middle of a sentence.
OLD_MAID = Name(Message("Old Maid"), Message("the Old Maid"))
BLACK_PETER = Name(Message("Black Peter"), InContext("in a sentence", "Black Peter"))

_SUITS = {
    # Translators: The suits appear only inside a card's name, as in "ace of %(suit)s".
    "S": Message("spades"),
    "H": Message("hearts"),
    "D": Message("diamonds"),
    "C": Message("clubs"),
}
_ANIMALS = {
    "bear": Name(Message("bear"), Message("the bear")),
    "bee": Name(Message("bee"), Message("the bee")),
    "bunny": Name(Message("bunny"), Message("the bunny")),
    "cat": Name(Message("cat"), Message("the cat")),
    "duck": Name(Message("duck"), Message("the duck")),
    "fish": Name(Message("fish"), Message("the fish")),
    "fox": Name(Message("fox"), Message("the fox")),
    "frog": Name(Message("frog"), Message("the frog")),
    "lion": Name(Message("lion"), Message("the lion")),
    "mouse": Name(Message("mouse"), Message("the mouse")),
    "owl": Name(Message("owl"), Message("the owl")),
    "pig": Name(Message("pig"), Message("the pig")),
}


def _ranks_of(suit: Message) -> dict[str, Name]:
    """A rank has messages of its own, since it decides the gender and so the article."""
    return {
        "A": Name(Message("ace of %(suit)s", suit=suit), Message("the ace of %(suit)s", suit=suit)),
        "2": Name(Message("2 of %(suit)s", suit=suit), Message("the 2 of %(suit)s", suit=suit)),
        "3": Name(Message("3 of %(suit)s", suit=suit), Message("the 3 of %(suit)s", suit=suit)),
        "4": Name(Message("4 of %(suit)s", suit=suit), Message("the 4 of %(suit)s", suit=suit)),
        "5": Name(Message("5 of %(suit)s", suit=suit), Message("the 5 of %(suit)s", suit=suit)),
        "6": Name(Message("6 of %(suit)s", suit=suit), Message("the 6 of %(suit)s", suit=suit)),
        "7": Name(Message("7 of %(suit)s", suit=suit), Message("the 7 of %(suit)s", suit=suit)),
        "8": Name(Message("8 of %(suit)s", suit=suit), Message("the 8 of %(suit)s", suit=suit)),
        "9": Name(Message("9 of %(suit)s", suit=suit), Message("the 9 of %(suit)s", suit=suit)),
        "T": Name(Message("10 of %(suit)s", suit=suit), Message("the 10 of %(suit)s", suit=suit)),
        "J": Name(
            Message("jack of %(suit)s", suit=suit), Message("the jack of %(suit)s", suit=suit)
        ),
        "Q": Name(
            Message("queen of %(suit)s", suit=suit), Message("the queen of %(suit)s", suit=suit)
        ),
        "K": Name(
            Message("king of %(suit)s", suit=suit), Message("the king of %(suit)s", suit=suit)
        ),
    }


NAMES: dict[Card, Name] = {
    **{
        rank + suit: name for suit, word in _SUITS.items() for rank, name in _ranks_of(word).items()
    },
    **{card: _ANIMALS[cards.picture(card)] for card in cards.PICTURE_PAIRS},
    cards.JOKER: Name(Message("joker"), Message("the joker")),
    cards.PICTURE_MAID: OLD_MAID,
}
