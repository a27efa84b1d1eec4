from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from core.wording import listed
from games.views.finished import ShownSeat

register = template.Library()


@register.filter
def company(seats: Iterable[ShownSeat]) -> SafeString:
    """As in "Ana, Ben and Duchess (bot)"."""
    return mark_safe(listed([_label(seat) for seat in seats]))


def _label(seat: ShownSeat) -> SafeString:
    name = format_html("<bdi>{}</bdi>", seat.name)
    return format_html("{}&nbsp;{}", name, _("(bot)")) if seat.bot else name
