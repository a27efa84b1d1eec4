"""The link in a letter that stops the letters. It can do nothing else, so it never runs out."""

from django.core import signing
from django.urls import reverse

from accounts.models import Player

_SALT = "notices.stop"


def path_for(player: Player) -> str:
    return reverse("notices:stop_mail", args=[_signer(player).sign(str(player.pk))])


def owner_of(token: str) -> Player | None:
    number = token.partition(".")[0]
    is_an_id = number.isascii() and number.isdecimal() and len(number) < 19
    if not (is_an_id and (player := Player.objects.filter(pk=number).first())):
        return None
    try:
        _signer(player).unsign(token)
    except signing.BadSignature:
        return None
    return player


def _signer(player: Player) -> signing.Signer:
    """An id alone may be given out again after a restore."""
    return signing.Signer(sep=".", salt=f"{_SALT}:{int(player.created_at.timestamp())}")
