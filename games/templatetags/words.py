from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.wording.browser import script_for

register = template.Library()


@register.simple_tag
def words_script() -> SafeString:
    """Put it before any module that says something: deferred scripts and modules run in order."""
    language = get_language()
    address = reverse("games:words", args=[language, script_for(language).version])
    return format_html('<script defer src="{}"></script>', address)
