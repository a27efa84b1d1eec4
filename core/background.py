"""Queues a task without waiting on the broker, which may be down."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from threading import Lock
from typing import Any

from celery import shared_task
from django.db import transaction

logger = logging.getLogger(__name__)
_sender = ThreadPoolExecutor(1, thread_name_prefix="enqueue")


def enqueue(task: Any, *args: object) -> None:
    """Queue `task` after the current commit. It may be lost, so beat must make that good."""
    transaction.on_commit(lambda: _sender.submit(_send, task, args))


def task_for_when(wanted: Callable[[], object]) -> Callable[[Callable[[], None]], Any]:
    """As `shared_task`, but beat skips it while `wanted` says no. Asking costs far less."""
    declare: Any = shared_task
    return lambda work: declare(work, is_wanted=staticmethod(wanted))


def skip_if_running(job: Callable[[], None]) -> Callable[[], None]:
    """So that slow runs of a job cannot pile up in a process."""
    running = Lock()

    @wraps(job)
    def run() -> None:
        if running.acquire(blocking=False):
            try:
                job()
            finally:
                running.release()

    return run


def _send(task: Any, args: tuple[object, ...]) -> None:
    try:
        task.apply_async(args, retry=False)
    except Exception as error:
        logger.warning("%s was not queued: %r", task.name, error)
