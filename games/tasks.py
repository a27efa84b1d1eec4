from celery import shared_task

from games.services import deadlines, nodes, rooms, statistics


@shared_task
def sweep_deadlines() -> None:
    deadlines.sweep()


@shared_task
def reap_dead_nodes() -> None:
    nodes.reap_dead()


@shared_task
def expire_rooms() -> None:
    rooms.expire_idle()


@shared_task
def update_statistics(player_ids: list[int]) -> None:
    for player_id in player_ids:
        statistics.summary_of(player_id)


@shared_task
def catch_up_statistics() -> None:
    statistics.catch_up()
