"""What the site is called, and how to reach whoever runs it.

The game and the card are "Old Maid" whatever the site is called.
"""

from typing import NamedTuple
from urllib.parse import quote

from django.conf import settings
from django.utils.translation import pgettext


class Contact(NamedTuple):
    text: str
    url: str


def club_name() -> str:
    """Empty unless the operator has named the site."""
    return str(settings.OLDMAID_SITE_NAME)


def site_name() -> str:
    return club_name() or pgettext("the site’s name", "Old Maid")


def contact() -> Contact | None:
    if not (given := settings.OLDMAID_CONTACT):
        return None
    return Contact(given, given if "://" in given else f"mailto:{quote(given, safe='@+')}")
