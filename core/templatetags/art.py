"""Avatars and icons, drawn from the SVG sprites."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from core.remembering import remembered

register = template.Library()


@register.simple_tag
def avatar(symbol: str) -> SafeString:
    return _decoration("avatar", 100, "art/characters.svg", symbol)


@register.simple_tag
def icon(name: str) -> SafeString:
    return _decoration("icon", 24, "art/icons.svg", f"icon-{name}")


@remembered(512)
def _decoration(css_class: str, size: int, sprite: str, symbol: str) -> SafeString:
    svg = '<svg class="{0}" viewBox="0 0 {1} {1}" aria-hidden="true"><use href="{2}#{3}"/></svg>'
    return format_html(svg, css_class, size, static(sprite), symbol)
