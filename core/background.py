"""Queues a task without waiting on the broker, which may be down."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import transaction

logger = logging.getLogger(__name__)
_sender = ThreadPoolExecutor(1, thread_name_prefix="enqueue")


def enqueue(task: Any, *args: object) -> None:
    """Queue `task` after the current commit. It may be lost, so beat must make that good."""
    transaction.on_commit(lambda: _sender.submit(_send, task, args))


def _send(task: Any, args: tuple[object, ...]) -> None:
    try:
        task.apply_async(args, retry=False)
    except Exception as error:
        logger.warning("%s was not queued: %r", task.name, error)
