from celery import shared_task

from games.services import deadlines, nodes, rooms


@shared_task
def sweep_deadlines() -> None:
    deadlines.sweep()


@shared_task
def reap_dead_nodes() -> None:
    nodes.reap_dead()


@shared_task
def expire_rooms() -> None:
    rooms.expire_idle()
