from datetime import datetime

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def local_time(at: datetime, *, day_only: bool = False) -> SafeString:
    """A tag and not an include, so that `as` can put it into a translated sentence."""
    return render_to_string("games/history/time.html", {"at": at, "day_only": day_only})
