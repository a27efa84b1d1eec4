"""Cards, drawn from the SVG sprites."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine import cards

register = template.Library()

_RANKS = dict(
    zip(
        cards.RANKS,
        "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split(),  # noqa: SIM905
        strict=True,
    )
)
_SUITS = dict(zip(cards.SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
_OTHERS = {cards.JOKER: "Joker", cards.PICTURE_MAID: "The Old Maid", "back": "A face-down card"}
_STARRING = {("standard", "QS"): "maid", ("black_peter", "JS"): "peter"}


@register.filter
def card_name(code: str) -> str:
    if code in cards.FRENCH_PACK:
        return f"{_RANKS[code[0]]} of {_SUITS[code[1]]}"
    return _OTHERS.get(code) or cards.picture(code).title()


@register.simple_tag
def card(code: str, rules: str = "") -> SafeString:
    pictured = code == cards.PICTURE_MAID or code in cards.PICTURE_PAIRS
    return format_html(
        '<svg class="card" viewBox="0 0 100 140" role="img" aria-label="{}">'
        '<use href="{}#card-{}"/></svg>',
        card_name(code),
        static("art/characters.svg" if pictured else "art/cards.svg"),
        _STARRING.get((rules, code)) or cards.picture(code),
    )
