"""Limits that every process shares. docs/limits.md lists them all.

Those per address leave room for a class of forty behind one.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest


class LimitReached(Exception):  # noqa: N818 (reads as it is caught)
    """The message is fit to show a player."""


@dataclass(frozen=True)
class Ceiling:
    """How many of something there may be at once."""

    most: int
    message: str

    def require_room(self, count: Callable[[], int]) -> None:
        """`count` says how many there are already, and is only called while limits are on."""
        if settings.OLDMAID_RATE_LIMITS and count() >= self.most:
            raise LimitReached(self.message)


@dataclass(frozen=True)
class Rate(Ceiling):
    """How often something may happen in a window of time, counted in the cache."""

    name: str
    seconds: int

    def spent_by(self, who: str) -> int:
        return int(cache.get(self._key(who), 0))

    def check(self, who: str) -> None:
        self.require_room(lambda: self.spent_by(who))

    def spend(self, who: str) -> None:
        self.require_room(lambda: self._count_one(self._key(who)))

    def _count_one(self, key: str) -> int:
        try:
            return 0 if cache.add(key, 1, 2 * self.seconds) else cache.incr(key) - 1
        except ValueError:
            # The counter vanished between the two calls, as when Redis restarts.
            cache.add(key, 1, 2 * self.seconds)
            return 0

    def _key(self, who: str) -> str:
        return f"limit:{self.name}:{who}:{int(time.time() // self.seconds)}"


NEW_GUESTS = Rate(
    200,
    "Too many new players have come from your network. Try again in an hour, or sign in.",
    name="guests",
    seconds=3600,
)
NEW_ACCOUNTS = Rate(
    200,
    "Too many new accounts have come from your network. Try again in an hour, or play as a guest.",
    name="accounts",
    seconds=3600,
)
# Not one of allauth's limits, which take a lock and refuse whoever waits a second for it.
ACCOUNT_FORMS = Rate(
    600,
    "Too many tries at signing in have come from your network. Try again in ten minutes.",
    name="account-forms",
    seconds=600,
)
DOWNLOADS = Rate(
    20,
    "You have downloaded your data many times just now. Try again in an hour.",
    name="downloads",
    seconds=3600,
)


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """One IPv6 household has a whole /64 to choose addresses from, so that counts as one."""
    try:
        ip = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(ip, IPv6Address):
        return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))
    return str(ip)
