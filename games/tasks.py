from celery import shared_task

from core.background import task_for_when
from games.registries import FOLLOWERS
from games.services import deadlines, nodes, rooms, uptime


@task_for_when(deadlines.sweep_is_wanted)
def sweep_deadlines() -> None:
    deadlines.sweep()


@shared_task
def reap_dead_nodes() -> None:
    nodes.reap_dead()


@shared_task
def expire_rooms() -> None:
    rooms.expire_idle()


@shared_task
def store_uptime() -> None:
    uptime.store_stretch()


@shared_task
def follow_records(player_ids: list[int]) -> None:
    for follower in FOLLOWERS:
        follower.follow(player_ids)


@shared_task
def sweep_followers() -> None:
    for follower in FOLLOWERS:
        follower.sweep()
