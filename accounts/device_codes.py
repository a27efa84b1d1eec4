"""The one-time codes by which a second browser becomes the same player."""

from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.db.models import QuerySet
from django.utils import timezone

from accounts import browsers, devices, identity, limits, players, switching
from accounts.identity import PlayerRequest
from accounts.locks import changing_players, players_fixed
from accounts.models import DeviceCode, Player
from core import codes
from core.limits import address_of

LIFETIME = timedelta(minutes=10)


def read(typed: str) -> str | None:
    return codes.read(typed, DeviceCode.LENGTH, in_link_after="[?&]CODE=")


def is_open_to(player: Player) -> bool:
    """The admin is reached only with a password."""
    return not (player.user and player.user.is_operator)


def make(request: PlayerRequest, player: Player) -> None:
    """It replaces the browser's last. Raises Banned, Gone or LimitReached."""
    limits.DEVICE_CODES.spend(str(player.pk))
    new = {"player": player, "code": codes.draw(DeviceCode.LENGTH), "made_at": timezone.now()}
    with players_fixed():
        limits.DEVICES.require_room(devices.of(players.admit(player)).count)
        DeviceCode.objects.update_or_create(session_key=request.session.session_key, defaults=new)


def shown_in(request: PlayerRequest) -> DeviceCode | None:
    return _fresh().filter(session_key=request.session.session_key or "").first()


def look_up(request: PlayerRequest, typed: str) -> DeviceCode | None:
    """A wrong one counts against the caller's network. Raises LimitReached."""
    limits.WRONG_DEVICE_CODES.check(address := address_of(request))
    if not (found := _working(read(typed) or "")):
        limits.WRONG_DEVICE_CODES.spend(address)
    return found


@changing_players()
def use(request: PlayerRequest, code: str, *, merge: bool) -> bool:
    """False if it has stopped working since it was looked up. Raises LimitReached."""
    if not (found := _working(code)):
        return False
    player, browser = found.player, browsers.id_of(request)
    guest = identity.guest_in(request.session) if merge else None
    if guest and (guest.banned or guest == player):
        guest = None
    if player.is_guest:
        devices.require_room_for_guest(browser, besides=[player, guest or player])
    found.delete()
    switching.set_aside(request)
    if guest:
        players.merge(guest, player)
    if player.user:
        request.session[identity.BY_CODE_KEY] = True
        auth.login(request, player.user, settings.AUTHENTICATION_BACKENDS[0])
    else:
        identity.go_on_as_guest(request, player)
    return True


def clear_out() -> None:
    DeviceCode.objects.exclude(pk__in=_fresh()).delete()


def _fresh() -> QuerySet[DeviceCode]:
    # Bounded on both sides, or a clock that is set back would keep a code alive.
    now = timezone.now()
    return DeviceCode.objects.filter(made_at__range=(now - LIFETIME, now + timedelta(minutes=1)))


def _working(code: str) -> DeviceCode | None:
    """Only while the session that showed it speaks for its player.

    So a sign-out, a switch, a new password and a ban each end it.
    """
    found = _fresh().select_related("player__user").filter(code=code).first()
    if not (found and is_open_to(found.player)):
        return None
    maker = identity.browsers_with([found.session_key])[found.session_key]
    return found if maker.player == found.player_id else None
