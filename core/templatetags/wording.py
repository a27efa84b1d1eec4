from collections.abc import Iterable

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from core import wording

register = template.Library()
register.filter(wording.isolated)
register.filter(wording.marked)
register.filter(wording.placing)


@register.filter
def name_series(names: Iterable[str]) -> SafeString:
    return mark_safe(wording.series([format_html("<bdi>{}</bdi>", name) for name in names]))


@register.simple_tag
def own_names_of_languages() -> list[tuple[str, str]]:
    """Django's `get_available_languages` would translate them."""
    return list(settings.LANGUAGES)
