"""Keeps players in step with whatever Django, allauth, the admin or a command does to users."""

from typing import Any

from allauth.account.signals import password_reset
from allauth.core import context
from django.contrib.admin.models import LogEntry
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.contrib.contenttypes.models import ContentType
from django.db.models.signals import post_delete, post_save, pre_save
from django.dispatch import receiver

from accounts import browsers, devices, identity, players
from accounts.identity import PlayerRequest
from accounts.locks import changing_players
from accounts.models import Player, User
from accounts.signals import player_changed

_SIGN_IN_RECORDS = "account_authentication_methods"


@receiver(user_logged_in)
def bring_guest_along(request: PlayerRequest, user: User, **kwargs: Any) -> None:
    identity.sign_in(request, user)


@receiver(user_logged_in)
def keep_names_out_of_session(request: PlayerRequest, **kwargs: Any) -> None:
    """allauth notes the name that was typed, and a session can outlive its account by a year."""
    for record in request.session.get(_SIGN_IN_RECORDS, ()):
        record.pop("username", None)
        record.pop("email", None)


@receiver(user_logged_out)
def sign_browser_out(request: PlayerRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        identity.sign_out(request, user)
    request.player = None


@receiver(pre_save, sender=User)
def close_sockets_of_ended_sessions(
    instance: User, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    """A new password ends every session but the one that chose it. Open sockets must follow."""
    if update_fields and update_fields.isdisjoint({"password", "is_active"}):
        return
    stored = User.objects.filter(pk=instance.pk)
    if instance.pk and not stored.filter(password=instance.password, is_active=instance.is_active):
        request = context.request
        own = request is not None and request.user == instance
        _close_sockets(instance, sparing=browsers.id_of(request) if own else None)


@receiver(password_reset)
@changing_players()
def close_every_socket(user: User, **kwargs: Any) -> None:
    _close_sockets(user, sparing=None)


@receiver(post_save, sender=User)
def announce_new_username(
    instance: User, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    if update_fields is not None and "username" not in update_fields:
        return
    players.mark_namesakes(instance)
    if not created:
        players.unmark_former_namesakes()
        for player in Player.objects.filter(user=instance):
            player_changed.send(Player, player=player)


@receiver(post_delete, sender=User)
def free_username(**kwargs: Any) -> None:
    players.unmark_former_namesakes()


@receiver(post_delete, sender=User)
@receiver(post_delete, sender=Player)
def remove_name_from_admin_log(instance: User | Player, **kwargs: Any) -> None:
    kind = ContentType.objects.get_for_model(instance)
    entries = LogEntry.objects.filter(content_type=kind, object_id=str(instance.pk))
    entries.update(object_repr="Former player")


def _close_sockets(user: User, *, sparing: str | None) -> None:
    for player in Player.objects.filter(user=user):
        devices.ask_others_for_password(player, sparing=sparing)
