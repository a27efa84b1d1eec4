import threading
from typing import Any

from celery import shared_task
from celery.signals import beat_init

from leaderboard import editions

_refreshing = threading.Lock()


@shared_task
def refresh_boards() -> None:
    """A tick that finds this process already at it does nothing, so slow ones cannot pile up."""
    if _refreshing.acquire(blocking=False):
        try:
            editions.refresh()
        finally:
            _refreshing.release()


@beat_init.connect
def refresh_at_start_up(**kwargs: Any) -> None:
    refresh_boards.apply_async(retry=False)
