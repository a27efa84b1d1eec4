from celery import shared_task

from badges import awards


@shared_task
def award_badges(players: list[int]) -> None:
    for player in players:
        awards.catch_up(player)


@shared_task
def sweep_badges() -> None:
    awards.sweep()
