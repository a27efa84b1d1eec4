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
    own = boards.standings_of(player).order_by("mode", "period")
    names = ("mode", "period", "rank", "rating", "matches", "losses")
    rows = own.values_list(*("shared_rank" if name == "rank" else name for name in names))
    return {"leaderboard": [dict(zip(names, row, strict=True)) for row in rows]}


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> str:
    editions.recompute()
    return "Recomputed the leaderboards."
