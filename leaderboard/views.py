import math
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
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
from ladder import gauntlet
from leaderboard import eligibility, lobby, rating
from leaderboard.boards import PODIUM_STEPS, Board
from leaderboard.gauntlet_boards import GauntletBoard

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
        board, unknown = _asked_for(request.GET), False
    except BadRequest:
        board, unknown = GauntletBoard(), True
    page = board.page(request.GET.get("page"))
    entries = list(page)
    on_podium = 0 if page.has_previous() else PODIUM_STEPS
    context: dict[str, Any] = {
        "board": board,
        "unknown": unknown,
        "page": page,
        "podium": entries[:on_podium],
        "others": entries[on_podium:],
        "own": board.standing_of(request.player),
        "rules": _RULES | {"seconds": math.ceil(settings.OLDMAID_LEADERBOARD_SECONDS)},
    }
    if isinstance(board, GauntletBoard):
        context["last_winners"] = board.last_winners()
        context["running"] = run = gauntlet.under_way(request.player)
        context["left_out"] = board.leaves_out(run)
        return render(request, "leaderboard/gauntlet/board.html", context)
    context["lagging"] = request.player is not None and board.lags_behind(request.player)
    return render(request, "leaderboard/matches/board.html", context)


@require_safe
@never_cache
def report(request: PlayerRequest) -> HttpResponse:
    kind = GauntletBoard if request.GET.get("mode") == GauntletBoard.mode else Board
    board = kind.asked_for(request.GET)
    page = board.page(request.GET.get("page"))
    named = {entry.player for entry in page}
    if isinstance(board, GauntletBoard):
        named.update(winner.player for winner in board.last_winners())
    listed = [reportable.account(player, Report.Place.LEADERBOARD) for player in named]
    listed.sort(key=lambda each: each.name.casefold())
    query = {"mode": board.mode, "period": board.period, "page": page.number}
    return report_page(request, listed, reverse("leaderboard:board", query=query))


@require_safe
def board_json(request: HttpRequest) -> HttpResponse:
    return _as_json(request, Board, "rating", "matches")


@require_safe
def gauntlet_json(request: HttpRequest) -> HttpResponse:
    return _as_json(request, GauntletBoard, "beaten")


@require_safe
@never_cache
@with_room
def room_verdict(request: PlayerRequest, room: Snapshot) -> HttpResponse:
    return JsonResponse(lobby.verdict(room.table)._asdict())


def _asked_for(query: QueryDict) -> Board | GauntletBoard:
    """The gauntlet's, unless the query has a mode or a period that only the others have."""
    mode = query.get("mode")
    if mode == GauntletBoard.mode or not (mode or query.get("period") == rating.Period.RECENT):
        return GauntletBoard.asked_for(query)
    return Board.asked_for(query)


def _as_json(request: HttpRequest, kind: type[Board | GauntletBoard], *fields: str) -> HttpResponse:
    try:
        board = kind.asked_for(request.GET)
    except BadRequest as error:
        return JsonResponse({"error": str(error)}, status=400)
    page = board.page(request.GET.get("page"))
    entries = [
        {"rank": entry.shared_rank, "username": entry.player.public_name}
        | {field: getattr(entry, field) for field in fields}
        for entry in page
    ]
    return JsonResponse(
        {"entries": entries, "page": page.number, "pages": page.paginator.num_pages}
    )
