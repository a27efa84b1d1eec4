"""Cards, drawn from the SVG sprites."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from core.remembering import remembered
from games.engine.rulesets import FACE_DOWN, RULESETS
from games.wording.cards import face_of

register = template.Library()


@register.filter
def card_in_sentence(code: str) -> str:
    return face_of(code).in_sentence


@register.simple_tag
@remembered(1024)
def card(code: str, rules: str = "") -> SafeString:
    """`rules` is a rule set's id, for the cards that have a face of their own in it."""
    if code == FACE_DOWN:
        return _picture("cards", "card-back", gettext("A face-down card"))
    face = face_of(code, RULESETS.get(rules))
    return _picture(face.sprite, face.symbol, face.name)


@register.simple_tag
def ornament(symbol: str) -> SafeString:
    """A card that is only part of a picture, and so has no name. `symbol` is as in cards.svg."""
    return format_html(
        '<svg class="card" viewBox="0 0 100 140" aria-hidden="true"><use href="{}#card-{}"/></svg>',
        static("art/cards.svg"),
        symbol,
    )


def _picture(sprite: str, symbol: str, label: str) -> SafeString:
    return format_html(
        '<svg class="card" viewBox="0 0 100 140" role="img" aria-label="{}">'
        '<use href="{}#{}"/></svg>',
        label,
        static(f"art/{sprite}.svg"),
        symbol,
    )
