from celery import shared_task

from tournaments.services import director, organising


@shared_task
def direct() -> None:
    director.sweep()


@shared_task
def clear_out() -> None:
    organising.clear_out()
