"""Limits that every process shares.

Counted in Django's cache and not by a rate-limit library, whose own Redis client would not fall
back to memory in an outage as the cache does.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class LimitReached(Exception):  # noqa: N818 (reads as it is caught)
    """`str()` of it is a sentence for the player, in the language that is active at that moment."""


@dataclass(frozen=True)
class Ceiling:
    """How many of something there may be at once."""

    most: int
    message: "StrOrPromise"

    def is_reached(self, count: Callable[[], int]) -> bool:
        """`count` says how many there are already, and is only called while limits are on."""
        return bool(settings.OLDMAID_RATE_LIMITS) and count() >= self.most

    def require_room(self, count: Callable[[], int]) -> None:
        if self.is_reached(count):
            raise LimitReached(self.message)


@dataclass(frozen=True)
class Rate(Ceiling):
    """How often something may happen in a window of time, counted in the cache."""

    name: str
    seconds: int

    def spent_by(self, who: str) -> int:
        return int(cache.get(self._key(who), 0))

    def is_spent_by(self, who: str) -> bool:
        return self.is_reached(lambda: self.spent_by(who))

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
