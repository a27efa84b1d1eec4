"""The settings by which a club makes the site its own."""

import unicodedata
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import validate_email

from core.environment import text

LONGEST_NAME = 40
LONGEST_CONTACT = 200
# Control characters, line and paragraph separators, and bytes that were not UTF-8.
_NOT_TEXT = {"Cc", "Zl", "Zp", "Cs"}


def site_name() -> str:
    """Empty for the default name, which each reader sees in their own language."""
    name = _one_line("OLDMAID_SITE_NAME", LONGEST_NAME)
    if name and not any(map(str.isalnum, name)):
        raise ImproperlyConfigured(
            f"put a letter or a number in OLDMAID_SITE_NAME, or leave it empty. It is {name!r}."
        )
    return name


def contact() -> str:
    """An email address, a link, or nothing. It is never echoed: a link may hold a password."""
    value = _one_line("OLDMAID_CONTACT", LONGEST_CONTACT).removeprefix("mailto:")
    if value and not (_is_link(value) if "://" in value else _is_email(value)):
        raise ImproperlyConfigured(
            "set OLDMAID_CONTACT to one email address, like cards@club.example, or to one link "
            "with no space or password in it, like https://club.example/contact."
        )
    return value


def _one_line(name: str, longest: int) -> str:
    value = unicodedata.normalize("NFC", text(name))
    if _NOT_TEXT.intersection(map(unicodedata.category, value)):
        raise ImproperlyConfigured(
            f"write {name} in UTF-8 and on one line, with no tab or other control character."
        )
    if len(value) > longest:
        raise ImproperlyConfigured(f"shorten {name} to {longest} characters. It has {len(value)}.")
    return value


def _is_link(value: str) -> bool:
    """Django's URLValidator would refuse a school's `http://intranet/help`."""
    try:
        parts = urlsplit(value)
        reachable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return reachable and parts.username is None and value.split() == [value]


def _is_email(value: str) -> bool:
    try:
        validate_email(value)
    except ValidationError:
        return False
    return True
