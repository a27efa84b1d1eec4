"""Timings that add up across processes, so that any web process can report the whole site's.

prometheus_client's own way to add them up needs a shared folder, so it cannot span machines.
"""

import threading
from bisect import bisect_left
from collections import Counter
from contextlib import suppress
from itertools import accumulate

from django.core.cache import cache
from prometheus_client.core import HistogramMetricFamily

SHARE_SECONDS = 1


class Histogram:
    """Counts in memory, and adds its counts to the cache's at most once a second."""

    def __init__(self, name: str, description: str, bounds: tuple[float, ...]) -> None:
        self._name, self._description, self._bounds = f"oldmaid_{name}_seconds", description, bounds
        self._labels = [*(str(float(bound)) for bound in bounds), "+Inf"]
        self._unshared, self._lock = Counter[str](), threading.Lock()

    def observe(self, seconds: float) -> None:
        with self._lock:
            if not self._unshared:
                timer = threading.Timer(SHARE_SECONDS, self._share)
                timer.daemon = True
                timer.start()
            self._unshared[self._labels[bisect_left(self._bounds, seconds)]] += 1
            self._unshared["microseconds"] += round(seconds * 1e6)

    def read(self) -> HistogramMetricFamily:
        counts = accumulate(cache.get(f"{self._name}:{label}", 0) for label in self._labels)
        buckets = list(zip(self._labels, counts, strict=True))
        total = cache.get(f"{self._name}:microseconds", 0) / 1e6
        return HistogramMetricFamily(self._name, self._description, buckets, total)

    def _share(self) -> None:
        with self._lock:
            unshared, self._unshared = self._unshared, Counter()
        for part, amount in unshared.items():
            # The cache may be emptied between these two calls.
            with suppress(ValueError):
                if not cache.add(f"{self._name}:{part}", amount, timeout=None):
                    cache.incr(f"{self._name}:{part}", amount)
