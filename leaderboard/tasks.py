from typing import Any

from celery import shared_task
from celery.signals import beat_init

from core.background import skip_if_running
from leaderboard import editions


@shared_task
@skip_if_running
def refresh_boards() -> None:
    editions.refresh()


@beat_init.connect
def refresh_at_start_up(**kwargs: Any) -> None:
    refresh_boards.apply_async(retry=False)
