from celery import shared_task

from core.background import task_for_when
from tournaments.services import director, series


@task_for_when(director.running)
def direct() -> None:
    director.sweep()


@shared_task
def clear_out() -> None:
    series.clear_out()
