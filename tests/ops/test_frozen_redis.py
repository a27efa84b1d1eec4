"""A Redis that has hung, or whose machine has gone, closes no connection: it only falls silent."""

import asyncio

import pytest

from server import channel_layers, redis_cache
from tests.support.servers import Redis
from tests.support.waiting import PATIENCE, eventually

pytestmark = pytest.mark.cluster


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


def test_the_listener_is_told_and_can_listen_again(redis, monkeypatch):
    layer = channel_layers.RedisLayer(redis.url)

    async def delivered(message):
        hearing = asyncio.create_task(layer.receive("node"))
        while not hearing.done():
            await layer.send("node", message)
            await asyncio.wait([hearing], timeout=0.05)
        return hearing.result()

    async def hear_nothing():
        with monkeypatch.context() as impatient:
            impatient.setattr(channel_layers, "QUIET_SECONDS", 0.1)
            while True:
                await layer.receive("node")

    async def story():
        assert await delivered({"n": 1}) == {"n": 1}
        with redis.frozen(), pytest.raises(TimeoutError, match="does not answer"):
            await hear_nothing()
        assert await delivered({"n": 2}) == {"n": 2}

    asyncio.run(asyncio.wait_for(story(), PATIENCE))


def test_the_cache_counts_alone_and_then_shares_again(redis):
    shared = redis_cache.ForgivingRedisCache(redis.url, {})
    shared.set("tries", 7)
    with redis.frozen():
        assert shared.get("tries") is None
        assert shared.add("tries", 1)
        assert shared.incr("tries") == 2
    eventually(lambda: shared.get("tries") == 7)


def test_the_caches_of_all_requests_share_a_connection(redis, monkeypatch):
    monkeypatch.setattr(redis_cache.ForgivingRedisCache, "next_try", 0)
    caches = [redis_cache.ForgivingRedisCache(redis.url, {}) for _ in range(3)]
    for cache in caches:
        cache.get("tries")
    assert redis.clients_that_ran("get") == 1
