"""What a page needs in order to offer notices."""

from typing import Literal, TypedDict

from allauth.account.models import EmailAddress

from accounts import browsers
from accounts.adapter import can_send_email
from accounts.identity import PlayerRequest
from accounts.models import Player
from notices import subscriptions, vapid

Mail = Literal["on", "off", "unconfirmed", "unavailable"]


class Preferences(TypedDict):
    key: str
    push: bool
    """Whether this browser is subscribed as this player."""
    mail: Mail


def of(request: PlayerRequest) -> Preferences:
    player = request.player
    subscriptions.follow_language(request, request.LANGUAGE_CODE)
    here = player and subscriptions.pushes_of(player).filter(browser=browsers.id_of(request))
    return {"key": vapid.public_key(), "push": bool(here), "mail": mail_of(player)}


def mail_of(player: Player | None) -> Mail:
    if player is None or player.is_guest or not can_send_email():
        return "unavailable"
    if not confirmed_address(player):
        return "unconfirmed"
    return "on" if subscriptions.letters_of(player).exists() else "off"


def confirmed_address(player: Player) -> str | None:
    confirmed = EmailAddress.objects.filter(
        user__player=player, user__is_active=True, verified=True
    )
    found = confirmed.order_by("-primary").first()
    return str(found.email) if found else None
