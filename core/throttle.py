import time

from django.conf import settings


class Throttle:
    """A token bucket, for what one socket sends."""

    __slots__ = ("_burst", "_checked_at", "_per_second", "_tokens")

    def __init__(self, *, per_second: float, burst: int) -> None:
        self._per_second = per_second
        self._burst = burst
        self._tokens = float(burst)
        self._checked_at = time.monotonic()

    def allows(self) -> bool:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._checked_at) * self._per_second)
        self._checked_at = now
        if self._tokens < 1:
            return not settings.OLDMAID_RATE_LIMITS
        self._tokens -= 1
        return True
