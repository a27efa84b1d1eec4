from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static

register = template.Library()
_PATTERNS = ("css/table/*.css", "js/lib/*.js", "js/table/**/*.js", "art/cards.svg")


@register.simple_tag
@cache
def table_files() -> list[str]:
    """What the room page loads, for a page whose visitors will all go there at the same moment."""
    folder = settings.ASSETS_DIR / "static"
    paths = (path.relative_to(folder) for each in _PATTERNS for path in folder.glob(each))
    return sorted(static(path.as_posix()) for path in paths if "device" not in path.parts)
