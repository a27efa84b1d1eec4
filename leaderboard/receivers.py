from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from games.signals import rebuild_requested
from leaderboard import editions, sources


@receiver(pre_delete, sender=Player)
def leave_stand_in(instance: Player, **kwargs: Any) -> None:
    if not instance.is_guest:
        sources.leave_stand_in(instance)


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> str:
    editions.recompute()
    return "Recomputed the leaderboards."
