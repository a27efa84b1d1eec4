"""The two channel layers. Each web process listens on one channel of its own."""

import asyncio
from typing import Any

import redis
from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

QUIET_SECONDS = 5


class OneProcessLayer(InMemoryChannelLayer):
    """Channels' in-memory layer is not thread-safe, so sends are handed to the listener's loop."""

    def __init__(self) -> None:
        super().__init__(capacity=10_000)
        self._loop: asyncio.AbstractEventLoop | None = None

    async def receive(self, channel: str) -> dict[str, Any]:
        self._loop = asyncio.get_running_loop()
        return await super().receive(channel)

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        if self._loop and self._loop.is_running():
            # Not awaited: a busy loop would outlast the sender's patience, and lose the news.
            asyncio.run_coroutine_threadsafe(super().send(channel, message), self._loop)

    def listened_to(self, channels: list[str]) -> set[str]:
        """Whoever asks is in the one process, which is therefore there."""
        return set(channels)


class RedisLayer(RedisPubSubChannelLayer):
    """Pub/sub keeps nothing in Redis, so subscribing again is all that a restart calls for.

    channels-redis hides a lost subscription from its listener, and never makes one that failed at
    first. Here `receive` raises, so that the listener can catch up, and the next call starts anew.
    """

    def __init__(self, url: str) -> None:
        # One retry, for a connection that was opened before Redis restarted.
        super().__init__(hosts=[{"address": url, "retry": Retry(NoBackoff(), retries=1)}])
        self._client = Redis.from_url(url, socket_connect_timeout=1, retry=Retry(NoBackoff(), 0))
        self._subscriptions: dict[str, PubSub] = {}
        self._asker = redis.Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1)

    def listened_to(self, channels: list[str]) -> set[str]:
        """Redis drops a subscription the moment that its process dies."""
        counts: Any = self._asker.pubsub_numsub(*channels)
        return {channel.decode() for channel, count in counts if count}

    async def receive(self, channel: str) -> Any:
        try:
            if channel not in self._subscriptions:
                self._subscriptions[channel] = self._client.pubsub()
                await self._subscriptions[channel].subscribe(channel)
            return self.deserialize(await _next_message(self._subscriptions[channel]))
        except Exception:
            await self._subscriptions.pop(channel).aclose()
            raise


async def _next_message(subscription: PubSub) -> Any:
    while True:
        message = await subscription.get_message(timeout=QUIET_SECONDS)
        if message is None:
            # A server that has vanished closes nothing, so silence must be put to the test.
            await subscription.ping()
            message = await subscription.get_message(timeout=QUIET_SECONDS)
        if message is None:
            raise TimeoutError("Redis does not answer.")
        if message["type"] == "message":
            return message["data"]
