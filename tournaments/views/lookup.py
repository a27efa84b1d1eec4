from collections.abc import Callable
from functools import wraps

from django.http import HttpResponse
from django.shortcuts import render

from accounts.identity import PlayerRequest
from core.limits import address_of
from tournaments import limits
from tournaments.services import finder, snapshots
from tournaments.services.snapshots import TournamentSnapshot


def player_id(request: PlayerRequest) -> int | None:
    """As for a socket, someone who is banned is nobody."""
    return request.player.pk if request.player and not request.player.banned else None


def with_snapshot(
    view: Callable[[PlayerRequest, TournamentSnapshot], HttpResponse],
) -> Callable[[PlayerRequest, str], HttpResponse]:
    """Hands the view the tournament that the URL names, or says that there is none."""

    @wraps(view)
    def look_up_first(request: PlayerRequest, code: str) -> HttpResponse:
        if snapshot := finder.look_up(code, player_id(request), address_of(request)):
            return view(request, snapshot)
        context = {"code": code, "days": limits.LIFETIME.days}
        return render(request, "tournaments/unknown.html", context, status=404)

    return look_up_first


def with_latest(
    view: Callable[[PlayerRequest, TournamentSnapshot], HttpResponse],
) -> Callable[[PlayerRequest, str], HttpResponse]:
    """As `with_snapshot`, but any code of a series stands for its latest tournament."""

    @with_snapshot
    @wraps(view)
    def go_on_to_it(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
        return view(request, snapshots.latest_in_series(snapshot))

    return go_on_to_it


def number_in(text: str | None) -> int | None:
    try:
        return int(text or "")
    except ValueError:
        return None
