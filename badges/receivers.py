from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import data_requested, guest_merged, player_changed
from badges import album, awards, tasks
from core import background
from games.signals import match_finished, profile_requested, rebuild_requested


@receiver(match_finished)
def award_for_match(accounts: list[int], **kwargs: Any) -> None:
    if accounts:
        background.enqueue(tasks.award_badges, accounts)


@receiver([player_changed, guest_merged])
def award_for_matches_as_guest(player: Player, **kwargs: Any) -> None:
    if not player.is_guest:
        background.enqueue(tasks.award_badges, [player.pk])


@receiver(profile_requested)
def list_on_profile(player: Player, **kwargs: Any) -> dict[str, Any]:
    shelf = album.shelf_of(player)
    fields: dict[str, Any] = {"badges": [badge.slug for badge in shelf.badges]}
    return fields if shelf.settled else fields | {"counting": True}


@receiver(data_requested)
def add_to_download(player: Player, **kwargs: Any) -> dict[str, Any]:
    awards.glance(player)
    return {"badges": list(player.awards.order_by("earned_at", "slug").values("slug", "earned_at"))}


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> str:
    awards.rebuild()
    return "Awarded the badges afresh."
