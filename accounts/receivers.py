"""Keeps players in step with what Django and allauth do to users."""

from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver

from accounts import identity
from accounts.identity import PlayerRequest
from accounts.models import User


@receiver(user_logged_in)
def bring_guest_along(request: PlayerRequest, user: User, **kwargs: Any) -> None:
    request.player = identity.sign_in(request.session, user)


@receiver(user_logged_out)
def let_go_of_seats(request: PlayerRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        identity.sign_out(request.session, user)
    request.player = None
