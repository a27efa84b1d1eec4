"""Timings that add up across processes, so that any web process can report the whole site's."""

import threading
from bisect import bisect_left
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate

from django.core.cache import cache

SHARE_SECONDS = 1
_MICROSECONDS = "microseconds"


@dataclass
class Histogram:
    """Counts in memory, and adds its counts to the cache's at most once a second."""

    name: str
    description: str
    bounds: tuple[float, ...]
    _unshared: Counter[int | str] = field(default_factory=Counter)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def observe(self, seconds: float) -> None:
        with self._lock:
            if not self._unshared:
                timer = threading.Timer(SHARE_SECONDS, self._share)
                timer.daemon = True
                timer.start()
            self._unshared[bisect_left(self.bounds, seconds)] += 1
            self._unshared[_MICROSECONDS] += round(seconds * 1e6)

    def read(self) -> tuple[list[int], float]:
        """How many were within each bound, then how many in all; and their sum in seconds."""
        keys = [self._key(bucket) for bucket in range(len(self.bounds) + 1)]
        shared = cache.get_many([*keys, self._key(_MICROSECONDS)])
        counts = accumulate(shared.get(key, 0) for key in keys)
        return list(counts), shared.get(self._key(_MICROSECONDS), 0) / 1e6

    def _share(self) -> None:
        with self._lock:
            unshared, self._unshared = self._unshared, Counter()
        for part, amount in unshared.items():
            # The cache may be emptied between these two calls.
            with suppress(ValueError):
                if not cache.add(self._key(part), amount, timeout=None):
                    cache.incr(self._key(part), amount)

    def _key(self, part: int | str) -> str:
        return f"metrics:{self.name}:{part}"
