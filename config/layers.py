"""The two channel layers. Each web process listens on one channel of its own."""

import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis.asyncio.retry import Retry
from redis.backoff import ConstantBackoff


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
            sending = asyncio.run_coroutine_threadsafe(super().send(channel, message), self._loop)
            await asyncio.wrap_future(sending)


class RedisLayer(RedisPubSubChannelLayer):
    """Pub/sub keeps nothing in Redis, so reconnecting is all that a restart calls for."""

    def __init__(self, url: str) -> None:
        retry = Retry(ConstantBackoff(0.1), retries=3)
        super().__init__(hosts=[{"address": url, "retry": retry, "health_check_interval": 15}])
