"""Celery's two ends of the broker, made to pick up again as soon as Redis is back."""

import logging
from typing import Any

from celery import beat
from celery.worker import consumer, state
from django import db

from server.postgres import patience

logger = logging.getLogger(__name__)
RETRY_SECONDS = 0.5
LONGEST_QUEUE = 100
ASKING_SECONDS = 1


class Consumer(consumer.Consumer):
    def ensure_connected(self, conn: Any) -> Any:
        """Celery's own waits grow to half a minute, during which no bot would move."""
        return conn.ensure_connection(
            lambda error, _: logger.warning("The broker cannot be reached: %s", error),
            interval_start=RETRY_SECONDS,
            interval_step=0,
            interval_max=RETRY_SECONDS,
            callback=state.maybe_shutdown,
        )


class Scheduler(beat.Scheduler):
    """Keeps no file, as the schedule is all in the settings, and drops a tick it cannot send."""

    # Celery's own producer blocks until the broker is back. Without one, each tick borrows one.
    producer: Any = None

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery would wake 10 ms early, and spin until the tick is due."""
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        try:
            # A worker empties the queue at once. With none, ticks would slowly fill the broker.
            if self._is_wanted(entry) and self._queued() < LONGEST_QUEUE:
                self.apply_async(entry, advance=False)
        except Exception as error:
            logger.warning("%s was not queued: %s", entry.task, error)

    def _is_wanted(self, entry: Any) -> bool:
        """See `core.background.task_for_when`. In doubt it runs, and meets the fault itself."""
        is_wanted = getattr(self.app.tasks.get(entry.task), "is_wanted", lambda: True)
        try:
            with patience.limited_to(ASKING_SECONDS):
                return bool(is_wanted())
        except db.Error:
            db.connection.close()
            return True

    def _queued(self) -> int:
        connections: Any = self.app.pool
        with connections.acquire(block=True) as broker:
            queue = broker.default_channel.queue_declare(self.app.conf.task_default_queue)
        return int(queue.message_count)
