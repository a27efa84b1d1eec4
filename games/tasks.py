from collections.abc import Callable

from celery import shared_task

from games.registries import FOLLOWERS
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


@shared_task
def follow_records(player_ids: list[int]) -> None:
    for follower in FOLLOWERS:
        follower.follow(player_ids)


@shared_task
def sweep_followers() -> None:
    for follower in FOLLOWERS:
        follower.sweep()


def _keep_name(released_name: str, task: Callable[..., None]) -> None:
    """A task that an earlier release queued may wait in Redis over an upgrade."""

    @shared_task(name=released_name)
    def run(*args: object) -> None:
        task(*args)


_keep_name("games.tasks.update_statistics", follow_records)
_keep_name("badges.tasks.award_badges", follow_records)
_keep_name("games.tasks.catch_up_statistics", sweep_followers)
_keep_name("badges.tasks.sweep_badges", sweep_followers)
