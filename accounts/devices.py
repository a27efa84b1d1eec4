"""Which browsers have which players. A session says only who is playing in one just now."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts import limits, made_up_names
from accounts.errors import Gone
from accounts.locks import changing_players
from accounts.models import Device, Player
from accounts.signals import signed_out


def of(player: Player) -> QuerySet[Device]:
    return player.devices.filter(needs_password=False).order_by("-last_seen_on", "-pk")


def guests_on(browser: str) -> QuerySet[Device]:
    """In the order in which they came."""
    return _on(browser).filter(player__user=None)


def accounts_on(browser: str) -> QuerySet[Device]:
    """Signed in or not. Signing out on purpose leaves none."""
    return _on(browser).exclude(player__user=None)


def with_faces_on(browser: str, taken: Collection[str]) -> Collection[str]:
    """The avatars for a new guest to avoid. A child who cannot read goes back by their face."""
    both = {*taken, *(device.player.avatar_symbol for device in guests_on(browser))}
    return both if len(both) < len(made_up_names.ANIMALS) else taken


def require_room_for_guest(browser: str, *, besides: list[Player] | None = None) -> None:
    limits.GUESTS_PER_BROWSER.require_room(
        guests_on(browser).exclude(player__in=besides or []).count
    )


def note(browser: str, player: Player, user_agent: str) -> None:
    """Call it under either of the locks, once the browser is known to speak for the player."""
    seen = Device(browser=browser, player=player, user_agent=user_agent[: Device.LONGEST_AGENT])
    Device.objects.bulk_create(
        [seen],
        update_conflicts=True,
        unique_fields=["browser", "player"],
        update_fields=["user_agent", "last_seen_on", "needs_password"],
    )
    if not player.is_guest:
        # Signing in is never refused. One that falls off the list is still signed out with it.
        oldest = player.devices.order_by("-last_seen_on", "-pk")[limits.DEVICES.most :]
        Device.objects.filter(pk__in=list(oldest.values_list("pk", flat=True))).delete()


def ask_others_for_password(player: Player, *, sparing: str | None) -> None:
    """Their sessions have ended, or are about to. Call it in `changing_players`."""
    player.devices.exclude(browser=sparing or "").update(needs_password=True)
    signed_out.send(Player, player=player, browser=None, sparing=sparing)


def hand_over(guest: Player, player: Player) -> None:
    moving = guest.devices.exclude(browser__in=player.devices.values("browser"))
    moving.update(player=player, needs_password=not player.is_guest)


@changing_players()
def sign_others_out(player: Player, browser: str) -> None:
    """Raises Gone if another browser has done so first."""
    unchanged = Player.objects.filter(pk=player.pk, user=player.user_id)
    first = unchanged.filter(sign_outs=player.sign_outs) | unchanged.filter(spared_browser=browser)
    if not first.update(sign_outs=F("sign_outs") + 1, spared_browser=browser):
        raise Gone
    player.devices.exclude(browser=browser).delete()
    signed_out.send(Player, player=player, browser=None, sparing=browser)


def clear_out() -> None:
    """A session has run out by then."""
    lifetime = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    Device.objects.filter(last_seen_on__lt=timezone.localdate() - lifetime).delete()


def _on(browser: str) -> QuerySet[Device]:
    found = Device.objects.filter(browser=browser) if browser else Device.objects.none()
    return found.select_related("player__user").order_by("pk")
