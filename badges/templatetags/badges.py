from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import Player
from badges import album
from badges.catalogue import Badge

register = template.Library()


@register.simple_tag
def badge_art(badge: Badge) -> SafeString:
    return format_html(
        '<svg class="badge-art" viewBox="0 0 100 100" aria-hidden="true"><use href="{}"/></svg>',
        album.art_url(badge),
    )


@register.simple_tag
def shelf_of(player: Player) -> album.Shelf:
    return album.shelf_of(player)
