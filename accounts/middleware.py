from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.identity import PlayerRequest, find_player
from accounts.limits import LimitReached


class PlayerMiddleware(MiddlewareMixin):
    """Sets `request.player`. It never makes one: only a POST that needs a player does."""

    def process_request(self, request: PlayerRequest) -> None:
        request.player = find_player(request.session, request.user)


class LimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, LimitReached):
            return None
        return render(request, "429.html", {"message": str(error)}, status=429)
