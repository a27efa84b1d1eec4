from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from leaderboard import sources


@receiver(pre_delete, sender=Player)
def keep_former_player(instance: Player, **kwargs: Any) -> None:
    if not instance.is_guest:
        sources.keep_former_player(instance)
