from datetime import UTC, datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from core.remembering import remembered

register = template.Library()
_in_words = remembered(2048)(date_format)


@register.simple_tag
def local_time(at: datetime, *, day_only: bool = False) -> SafeString:
    """A moment in UTC, which local-time.js moves into the viewer's zone."""
    at = at.astimezone(UTC)
    day = _in_words(at.date())
    return format_html(
        '<time dir="auto" datetime="{}" data-local="{}">{}</time>',
        f"{at:%Y-%m-%dT%H:%M:%SZ}",
        "day" if day_only else "minute",
        day if day_only else _("%(day)s, %(time)s UTC") % {"day": day, "time": f"{at:%H:%M}"},
    )
