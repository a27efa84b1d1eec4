"""What this app holds about a player, for their download."""

from collections.abc import Callable
from typing import Any

from allauth.account.models import EmailAddress

from accounts.models import Player, User
from core.registry import Registry

DOWNLOAD_FIELDS = Registry[Callable[[Player], dict[str, Any]]]()
"""Each gives all that one of the apps above holds about a player."""


def data_about(player: Player) -> dict[str, Any]:
    data: dict[str, Any] = {
        "player": {
            "name": player.own_name,
            "made_up_name": player.made_up_name,
            "avatar": player.avatar,
            "private": player.private,
            "banned": player.banned,
            "created_at": player.created_at,
            "last_seen_on": player.last_seen_on,
            "time_zone": player.time_zone,
        },
        "account": _account(player.user) if player.user else None,
        "devices": list(
            player.devices.order_by("pk").values("user_agent", "added_on", "last_seen_on")
        ),
    }
    for fields_of in DOWNLOAD_FIELDS:
        data |= fields_of(player)
    return data


def _account(user: User) -> dict[str, Any]:
    emails = EmailAddress.objects.filter(user=user).values("email", "verified")
    unlisted = [{"email": user.email, "verified": False}] if user.email else []
    return {
        "username": user.username,
        "emails": list(emails.order_by("pk")) or unlisted,
        "staff": user.is_staff,
        "signed_up_at": user.date_joined,
        "last_signed_in_at": user.last_login,
    }
