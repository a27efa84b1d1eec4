"""The broker of `oldmaid serve`. Kombu's own would wake many times a second to look for work."""

from typing import Any

from kombu.transport import memory

# The worker heeds a request to stop only between waits.
LONGEST_WAIT_SECONDS = 1


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        return self._queue_for(queue).get(timeout=LONGEST_WAIT_SECONDS)


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = None
