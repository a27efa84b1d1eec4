"""Reads environment variables. Each complaint says what to change.

django-environ's casts would take `OLDMAID_RATE_LIMITS=onn` for off, and `5m` for five seconds.
"""

import math
import os
import re
from contextlib import suppress
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured

_SWITCH = {"on": True, "off": False}
_ESCAPES = (
    "A password or user name in it needs escaping: "
    "write / as %2F, ? as %3F, # as %23, @ as %40, [ as %5B, ] as %5D and % as %25."
)


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _SWITCH:
        raise ImproperlyConfigured(f"set {name} to on or off, not {value!r}.")
    return _SWITCH.get(value, default)


def seconds(name: str, *, default: float, least: float) -> float:
    try:
        value = float(text(name) or default)
    except ValueError:
        value = math.nan
    if not least <= value <= 1e9:
        raise ImproperlyConfigured(
            f"set {name} to a number of seconds, {least} or more, not {text(name)!r}."
        )
    return int(value) if value.is_integer() else value


def count(name: str, *, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"set {name} to a whole number, 0 or more, not {value!r}.")
    return int(value)


def url(name: str, *schemes: str, example: str) -> str:
    """The variable, if it is set and is a URL of one of these schemes. It is never echoed."""
    value = text(name)
    with suppress(ValueError):
        parts = urlsplit(value)
        sound = parts.scheme in schemes and "://" in value and parts.port != 0
        if not value or (sound and not _is_cut_in_its_password(parts)):
            return value
    advice = f" {_ESCAPES}" if "@" in value else ""
    raise ImproperlyConfigured(f"set {name} to a URL like {example}.{advice}")


def _is_cut_in_its_password(parts: SplitResult) -> bool:
    """A / ? or # ends the host, so `ana:12/ab@db` reads as port 12 of a host called ana.

    The @ is then left over. Only a file's path or an option's value may rightly hold one.
    """
    query = re.sub(r"=[^&]*", "", parts.query) if parts.path else parts.query
    return bool(parts.netloc) and "@" in parts.path + query + parts.fragment
