"""Since when the site has been up, so that no deadline is enforced that fell while it was not.

The sweep keeps one key alive in the cache. Whatever stops the sweep, be it a kill, a freeze or a
hung database, lets the key lapse, and the next sweep starts a new stretch.
"""

from django.core.cache import cache

from games.table.clock import RECONNECT_MS
from games.table.rewind import SKEW_MS
from games.timing import now_ms

LONGEST_GAP_SECONDS = 2
_KEY = "up-since"


def confirm() -> int:
    """Note that the site is up now. Returns when this unbroken stretch began."""
    now = now_ms()
    since: int | None = cache.get(_KEY)
    if since is None or since > now + SKEW_MS:
        cache.set(_KEY, now, LONGEST_GAP_SECONDS)
        return now
    cache.touch(_KEY, LONGEST_GAP_SECONDS)
    return since


def up_since() -> int:
    """When this stretch began, for those who do not keep it alive. Now, if none has."""
    now = now_ms()
    return min(int(cache.get(_KEY, now)), now)


def interrupt() -> None:
    """For an outage that is known of, and may be too short for the key to lapse."""
    cache.delete(_KEY)


def note_crowd() -> None:
    """An outage is not over while those whom it cut off are queueing to come back."""
    if now_ms() - up_since() < RECONNECT_MS:
        interrupt()
