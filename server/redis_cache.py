"""The cache in Redis. While that is down each process uses its own memory, so limits only loosen.

django-redis can ignore an outage, but would then count nothing, and lift the limits on sign-in.
"""

import logging
import time
from functools import cache, partialmethod
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)
REST_SECONDS = 1
_SHORT_WAITS = {"socket_timeout": 1, "socket_connect_timeout": 1, "retry": Retry(NoBackoff(), 0)}
_own = LocMemCache("while Redis is down", {"OPTIONS": {"MAX_ENTRIES": 20_000}})


class _SharedPool(ConnectionPool):
    """Under ASGI Django makes a backend for each request, and each would connect afresh."""

    @classmethod
    @cache
    def from_url(cls, url: str, **options: Any) -> ConnectionPool:  # type: ignore[override]
        return ConnectionPool.from_url(url, **_SHORT_WAITS, **options)


class ForgivingRedisCache(RedisCache):
    next_try = 0.0

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, {**params, "OPTIONS": {"pool_class": _SharedPool}})

    def _attempt(self, operation: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.next_try:
            try:
                return getattr(super(), operation)(*args, **kwargs)
            except RedisError as error:
                logger.warning("The cache cannot be reached: %s", error)
                ForgivingRedisCache.next_try = time.monotonic() + REST_SECONDS
        return getattr(_own, operation)(*args, **kwargs)


for _name in {name for name in vars(RedisCache) if name[0] != "_"} - {"get_backend_timeout"}:
    setattr(ForgivingRedisCache, _name, partialmethod(ForgivingRedisCache._attempt, _name))
