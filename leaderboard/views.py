import math

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from games.models import Report
from games.services import reportable
from games.services.news import Snapshot
from games.views.reports import report_page
from games.views.room import with_room
from leaderboard import eligibility, lobby, rating
from leaderboard.boards import Board

PODIUM_STEPS = 3
_RULES = {
    "par": rating.PAR,
    "points": rating.POINTS_PER_DEVIATION,
    "most_counted": rating.MOST_COUNTED,
    "matches": rating.MATCHES_TO_QUALIFY,
    "opponents": rating.OPPONENTS_TO_QUALIFY,
    "pair_cap": eligibility.PAIR_CAP,
}


@require_safe
def board_page(request: PlayerRequest) -> HttpResponse:
    try:
        board, unknown = Board.asked_for(request.GET), False
    except BadRequest:
        board, unknown = Board(), True
    page = board.page(request.GET.get("page"))
    entries = list(page)
    on_podium = 0 if page.has_previous() else PODIUM_STEPS
    context = {
        "board": board,
        "unknown": unknown,
        "page": page,
        "podium": entries[:on_podium],
        "others": entries[on_podium:],
        "own": board.standing_of(request.player),
        "lagging": request.player is not None and board.lags_behind(request.player),
        "rules": _RULES | {"seconds": math.ceil(settings.OLDMAID_LEADERBOARD_SECONDS)},
    }
    return render(request, "leaderboard/board.html", context)


@require_safe
@never_cache
def report(request: PlayerRequest) -> HttpResponse:
    board = Board.asked_for(request.GET)
    page = board.page(request.GET.get("page"))
    listed = [reportable.account(entry.player, Report.Place.LEADERBOARD) for entry in page]
    listed.sort(key=lambda each: each.name.casefold())
    query = {"mode": board.mode, "period": board.period, "page": page.number}
    return report_page(request, listed, reverse("leaderboard:board", query=query))


@require_safe
def board_json(request: HttpRequest) -> HttpResponse:
    try:
        board = Board.asked_for(request.GET)
    except BadRequest as error:
        return JsonResponse({"error": str(error)}, status=400)
    page = board.page(request.GET.get("page"))
    entries = [
        {
            "rank": entry.shared_rank,
            "username": entry.player.public_name,
            "rating": entry.rating,
            "matches": entry.matches,
        }
        for entry in page
    ]
    return JsonResponse(
        {"entries": entries, "page": page.number, "pages": page.paginator.num_pages}
    )


@require_safe
@never_cache
@with_room
def room_verdict(request: PlayerRequest, room: Snapshot) -> HttpResponse:
    return JsonResponse(lobby.verdict(room.table)._asdict())
