from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import data_requested
from games.signals import rebuild_requested
from leaderboard import boards, editions, sources


@receiver(pre_delete, sender=Player)
def leave_stand_in(instance: Player, **kwargs: Any) -> None:
    if not instance.is_guest:
        sources.leave_stand_in(instance)


@receiver(data_requested)
def add_to_download(player: Player, **kwargs: Any) -> dict[str, Any]:
    own = boards.standings_of(player)
    fields = ("mode", "period", "rank", "rating", "matches", "losses")
    return {"leaderboard": list(own.order_by("mode", "period").values(*fields))}


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> str:
    editions.recompute()
    return "Recomputed the leaderboards."
