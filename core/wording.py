"""Puts names, lists and places into sentences, in any language and either direction."""

import unicodedata
from collections.abc import Sequence
from functools import reduce

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import get_language, get_language_bidi, gettext, pgettext

from core.remembering import remembered

_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def isolated(name: str) -> str:
    """What `<bdi>` does, for plain text. Where all runs left to right, nothing is added."""
    if get_language_bidi() or _RIGHT_TO_LEFT.intersection(map(unicodedata.bidirectional, name)):
        return marked(name)
    return name


def marked(name: str) -> str:
    """For plain text that a page will show, such as a message. The page makes it a `<bdi>`."""
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def listed(items: Sequence[str]) -> str:
    """As in "Ana, Ben and Cy". Django's `get_text_list` puts spaces that Japanese does not want."""
    if len(items) < 2:
        return "".join(items)
    # Translators: The end of a list, as in "Ana, Ben and Cy".
    return gettext("%(others)s and %(last)s") % {"others": series(items[:-1]), "last": items[-1]}


def series(items: Sequence[str]) -> str:
    """As in "Ana, Ben, Cy"."""
    # Translators: Two neighbours in a list, as in "Ana, Ben, Cy".
    pattern = gettext("%(earlier)s, %(next)s")
    return reduce(lambda a, b: pattern % {"earlier": a, "next": b}, items) if items else ""


@remembered(1024)
def placing(place: int) -> str:
    """As in "3rd". Django's `ordinal` is masculine in French, and is no rank in Japanese."""
    if get_language() == settings.LANGUAGE_CODE:
        return str(ordinal(place))
    # Translators: A place in a ranking, for a player of any gender. English shows "1st" or "2nd".
    return pgettext("a place in a ranking", "No. %(place)s") % {"place": place}
