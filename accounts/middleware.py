from django.contrib import auth
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, OperationalError
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts import identity, time_zones
from accounts.errors import Banned, Gone
from accounts.identity import PlayerRequest, find_player, note_visit
from accounts.models import Player
from core.limits import LimitReached
from core.stale_forms import stale_form


class PlayerMiddleware(MiddlewareMixin):
    """Sets `request.player`. It never makes one: only a POST that needs a player does."""

    def process_request(self, request: PlayerRequest) -> None:
        request.player = player = find_player(request.session, request.user)
        if player and _must_end(request, player):
            auth.logout(request)
        elif player:
            note_visit(request, player)
            time_zones.follow_browser(request, player)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: PlayerRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitReached):
            return render(request, "429.html", {"message": str(error)}, status=429)
        if isinstance(error, Banned):
            return render(request, "accounts/banned.html", {"messages": ()}, status=403)
        if isinstance(error, Gone) or _missed_a_deleted_player(error, request.player):
            return stale_form(request)
        return None


def _must_end(request: PlayerRequest, player: Player) -> bool:
    """It was signed out from another browser, or came by a code to what is now a staff account."""
    promoted = player.user and player.user.is_operator and identity.BY_CODE_KEY in request.session
    return bool(promoted) or not identity.speaks_for(request.session, player)


def _missed_a_deleted_player(error: Exception, player: Player | None) -> bool:
    """Any view, allauth's too, may find that the rows of its caller have just been deleted."""
    return (
        isinstance(error, DatabaseError | ObjectDoesNotExist)
        and not isinstance(error, OperationalError)
        and player is not None
        and not Player.objects.filter(pk=player.pk).exists()
    )
