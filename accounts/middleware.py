from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.identity import Banned, PlayerRequest, find_player, note_visit
from accounts.limits import LimitReached


class PlayerMiddleware(MiddlewareMixin):
    """Sets `request.player`. It never makes one: only a POST that needs a player does."""

    def process_request(self, request: PlayerRequest) -> None:
        request.player = player = find_player(request.session, request.user)
        if player:
            note_visit(request.session, player)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitReached):
            return render(request, "429.html", {"message": str(error)}, status=429)
        if isinstance(error, Banned):
            return render(request, "accounts/banned.html", {"messages": ()}, status=403)
        return None
