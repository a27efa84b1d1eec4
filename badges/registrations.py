from typing import Any

from accounts.export import DOWNLOAD_FIELDS
from accounts.locks import players_fixed
from accounts.models import Player
from badges import album, weekly
from badges.awards import BadgeFollower
from games.registries import FOLLOWERS, PROFILE_FIELDS, REBUILDS
from leaderboard.models import WeekWinner

FOLLOWERS.add(BadgeFollower)


@PROFILE_FIELDS.add
def list_on_profile(player: Player) -> dict[str, Any]:
    shelf = album.shelf_of(player)
    fields: dict[str, Any] = {"badges": [badge.slug for badge in shelf.badges]}
    return fields if shelf.settled else fields | {"counting": True}


@DOWNLOAD_FIELDS.add
def add_to_download(player: Player) -> dict[str, Any]:
    BadgeFollower.after_one_batch(player.pk)
    held = player.awards.order_by("earned_at", "slug").values("slug", "earned_at")
    return {"badges": list(held), "worn_badge": player.worn_badge or None}


@REBUILDS.add
@players_fixed()
def rebuild() -> str:
    for winner in WeekWinner.objects.order_by("week"):
        weekly.award(winner)
    return "Checked the badges of the gauntlet's weekly winners."
