"""Starts and ends a player's pushes and letters."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from accounts import browsers, identity
from accounts.errors import Gone
from accounts.identity import PlayerRequest
from accounts.locks import changing_players
from accounts.models import Device, Player
from core.addresses import site_url
from core.limits import Rate
from notices import planning
from notices.endpoints import Endpoint
from notices.models import BY_MAIL, Notice, Subscription

MOST_BROWSERS = 10
"""For each player. One more takes the place of the oldest."""
SUBSCRIBING = Rate(
    60,
    _("You have switched notices on many times just now. Try again in an hour."),
    name="subscribing",
    seconds=3600,
)


def pushes_of(player: Player) -> QuerySet[Subscription]:
    return player.subscriptions.exclude(browser=BY_MAIL)


def letters_of(player: Player) -> QuerySet[Subscription]:
    return player.subscriptions.filter(browser=BY_MAIL, stopped=False)


def start_push(request: PlayerRequest, player: Player, endpoint: Endpoint) -> None:
    """A browser has one endpoint, and an endpoint one player. Raises Gone or LimitReached."""
    browser = browsers.ensure_id(request)
    fields = {"endpoint": endpoint.address, "p256dh": endpoint.p256dh, "auth": endpoint.auth}
    if pushes_of(player).filter(browser=browser, **fields).exists():
        return
    SUBSCRIBING.spend(str(player.pk))
    with changing_players():
        rivals = Subscription.objects.filter(endpoint=endpoint.address)
        rivals.exclude(player=player, browser=browser).delete()
        _start(request, player, browser, **fields)
        _keep_within_limit(player)


def start_mail(request: PlayerRequest, player: Player) -> None:
    """Raises Gone or LimitReached."""
    if not letters_of(player).exists():
        SUBSCRIBING.spend(str(player.pk))
        with changing_players():
            _start(request, player, BY_MAIL, stopped=False)


def stop_mail(player: Player) -> None:
    if letters_of(player).exists():
        with changing_players():
            Notice.objects.filter(subscription__in=letters_of(player)).delete()
            letters_of(player).update(stopped=True)


def end(subscriptions: QuerySet[Subscription]) -> None:
    """With whatever they had not been sent yet."""
    if subscriptions.exists():
        with changing_players():
            subscriptions.delete()


def follow_language(request: PlayerRequest, language: str) -> None:
    """Pushes are in their own browser's language, and letters in the latest browser's."""
    if request.player:
        own = request.player.subscriptions.filter(browser__in=[browsers.id_of(request), BY_MAIL])
        if (behind := own.exclude(language=language)).exists():
            behind.update(language=language)


def hand_over(guest: Player, player: Player) -> None:
    """Call it in `changing_players`, once the guest's seats are the player's."""
    for subscription in pushes_of(guest):
        pushes_of(player).filter(browser=subscription.browser).delete()
        subscription.player = player
        subscription.save(update_fields=["player"])
        planning.plan_waiting_turns(subscription)
    _keep_within_limit(player)


def clear_out() -> None:
    """A device is forgotten when its session has run out."""
    device = Device.objects.filter(player=OuterRef("player"), browser=OuterRef("browser"))
    end(Subscription.objects.exclude(browser=BY_MAIL).filter(~Exists(device)))
    hour_is_over = Q(next_letter_at=None) | Q(next_letter_at__lt=timezone.now())
    end(Subscription.objects.filter(hour_is_over, stopped=True))


def _start(request: PlayerRequest, player: Player, browser: str, **fields: object) -> None:
    key = request.session.session_key
    if identity.browsers_with([key])[key].player != player.pk:
        # Signed out, banned or deleted since the request began.
        raise Gone
    fields |= {"language": translation.get_language(), "site_url": site_url(request)}
    subscription, created = player.subscriptions.update_or_create(browser=browser, defaults=fields)
    if created or browser == BY_MAIL:
        planning.plan_waiting_turns(subscription)


def _keep_within_limit(player: Player) -> None:
    oldest = pushes_of(player).order_by("-pk").values_list("pk", flat=True)[MOST_BROWSERS:]
    Subscription.objects.filter(pk__in=list(oldest)).delete()
