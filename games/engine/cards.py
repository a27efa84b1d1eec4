"""Cards are short strings: `QS`, `TH`, `JK`, `fox-1`, `OM`."""

from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "SHDC"
JOKER = "JK"
PICTURE_MAID = "OM"
ANIMALS = (
    "bear", "bee", "bunny", "cat", "duck", "fish", "fox", "frog", "lion", "mouse", "owl", "pig",
)  # fmt: skip

FRENCH_PACK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
QUEENS: Cards = tuple("Q" + suit for suit in SUITS)
PICTURE_PAIRS: Cards = tuple(f"{animal}-{copy}" for animal in ANIMALS for copy in (1, 2))

_PLACES = {
    card: place for place, card in enumerate((*FRENCH_PACK, JOKER, *PICTURE_PAIRS, PICTURE_MAID))
}


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort cards as a player would: by rank, then suit."""
    return tuple(sorted(cards, key=_PLACES.__getitem__))


def rank(card: Card) -> str:
    return card[0]


def rank_and_colour(card: Card) -> str:
    return card[0] + ("-red" if card[1] in "HD" else "-black")


def picture(card: Card) -> str:
    return card.partition("-")[0]
