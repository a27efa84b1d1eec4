"""Celery's worker and beat, as threads of one process or as processes of their own."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import beat, current_app
from celery.worker import WorkController, state

# Threads, so that a slow task such as the leaderboard cannot hold up a deadline.
POOL = "threads"
CONCURRENCY = 6
LONGEST_STOP_SECONDS = 10


@contextmanager
def in_threads() -> Iterator[None]:
    app = current_app
    worker = WorkController(
        app=app,
        pool_cls=POOL,
        concurrency=CONCURRENCY,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        use_eventloop=False,
    )
    scheduler: Any = beat.EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    working = threading.Thread(target=worker.start, name="worker", daemon=True)
    working.start()
    scheduler.start()
    try:
        yield
    finally:
        # Asked, as a signal would ask it: only the worker's own thread may touch its connection.
        state.should_stop = True  # type: ignore[assignment]
        working.join(LONGEST_STOP_SECONDS)
        scheduler.stop()
