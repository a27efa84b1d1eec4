"""Threads that wait for push and mail services, so that Celery's few never have to."""

import logging
import threading
from collections.abc import Callable

from django.db import connection

logger = logging.getLogger(__name__)


class Couriers:
    """Runs a job on up to `most` threads. They end with the process, and their leases run out."""

    def __init__(self, job: Callable[[], None], *, most: int) -> None:
        self._job = job
        self._free = threading.BoundedSemaphore(most)

    def start_one(self) -> None:
        """Unless all are busy."""
        if self._free.acquire(blocking=False):
            try:
                threading.Thread(target=self._run, name="courier", daemon=True).start()
            except RuntimeError:
                self._free.release()
                raise

    def _run(self) -> None:
        try:
            self._job()
        except Exception:
            logger.exception("Some notices were not sent, and will be tried again.")
        finally:
            self._free.release()
            connection.close()
