"""The cache in Redis, which no page may depend on."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)
TIMEOUT_SECONDS = 1
REST_SECONDS = 1

_own = LocMemCache("while Redis is down", {"OPTIONS": {"MAX_ENTRIES": 20_000}})


def _with_local_fallback(operation: str) -> Callable[..., Any]:
    def attempt(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.next_try:
            try:
                return getattr(RedisCache, operation)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("The cache cannot be reached: %s", error)
                ForgivingRedisCache.next_try = time.monotonic() + REST_SECONDS
        return getattr(_own, operation)(*args, **kwargs)

    return attempt


class _SharedPool(ConnectionPool):
    """Under ASGI Django makes a backend for each request, and each would connect afresh."""

    @classmethod
    @cache
    def from_url(cls, url: str, **options: Any) -> ConnectionPool:  # type: ignore[override]
        return ConnectionPool.from_url(
            url,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), retries=0),
            **options,
        )


class ForgivingRedisCache(RedisCache):
    """While Redis is down each process uses its own memory, so limits loosen and nothing fails."""

    next_try = 0.0

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, {**params, "OPTIONS": {"pool_class": _SharedPool}})

    add = _with_local_fallback("add")
    clear = _with_local_fallback("clear")
    delete = _with_local_fallback("delete")
    delete_many = _with_local_fallback("delete_many")
    get = _with_local_fallback("get")
    get_many = _with_local_fallback("get_many")
    has_key = _with_local_fallback("has_key")
    incr = _with_local_fallback("incr")
    set = _with_local_fallback("set")
    set_many = _with_local_fallback("set_many")
    touch = _with_local_fallback("touch")
