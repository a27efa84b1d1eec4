"""Since when the site has been up, so that no deadline is enforced that fell while it was not.

The sweep keeps one key alive in the cache. Whatever stops the sweep, be it a kill, a freeze or a
hung database, lets the key lapse, and the next sweep starts a new stretch.

A slow turn outlasts many restarts, so the stretches are also stored, to the nearest minute.
"""

from itertools import pairwise

from django.core.cache import cache

from games.models import Room, Uptime
from games.table.clock import RECONNECT_MS, Outage
from games.table.rewind import SKEW_MS
from games.timing import now_ms

LONGEST_GAP_SECONDS = 2
SHORTEST_OUTAGE_MS = 3 * 60_000
"""A shorter gap between stored stretches is only the time between two notes."""
# Longer than any turn, after which a clock has been given back what it lost before.
KEPT_MS = 7 * 24 * 3_600_000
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


def store_stretch() -> None:
    """Call it every minute. An idle site, where no clock runs, writes nothing."""
    if not Room.objects.filter(due_at__isnull=False).exists():
        return
    now, since = now_ms(), up_since()
    # The clock may have been set back.
    Uptime.objects.filter(since__gt=now).delete()
    if not Uptime.objects.filter(until__gt=since - SHORTEST_OUTAGE_MS).update(until=now):
        Uptime.objects.filter(until__lt=now - KEPT_MS, since__lt=_latest_since()).delete()
        Uptime.objects.create(since=since, until=now)


def outages(back_at: int) -> list[Outage]:
    """The gaps between the stored stretches, and between those and `back_at`."""
    stretches = [*Uptime.objects.order_by("since").values_list("since", "until"), (back_at, 0)]
    gaps = ((down, back) for (_, down), (back, _) in pairwise(stretches))
    return [(down, back) for down, back in gaps if back - down >= SHORTEST_OUTAGE_MS]


def _latest_since() -> int:
    return Uptime.objects.order_by("since").values_list("since", flat=True).last() or 0
