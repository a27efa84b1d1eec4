"""A player's own tables: closing one, and taking one off their list."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from core.stale_forms import form_on
from games.engine.refusal import Refusal
from games.services import finder, rooms
from games.services.news import Snapshot
from games.views.room import with_room
from games.wording.sentences import say

PAGE_SIZE = 8

View = Callable[[PlayerRequest], HttpResponse]


@require_safe
@never_cache
def own_tables(request: PlayerRequest) -> HttpResponse:
    page = Paginator(finder.codes_of(request.player), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "tables": finder.summaries(list(page), request.player)}
    return render(request, "games/tables.html", context)


@require_safe
@never_cache
def turns(request: PlayerRequest) -> HttpResponse:
    """The games by turns that wait for the player's move, the most urgent first."""
    codes, _others = finder.turns_and_others(request.player)
    waiting = [
        {
            "code": table.code,
            "url": reverse("games:room", args=[table.code]),
            "opponents": table.opponents,
            "deadline": table.deadline,
        }
        for table in finder.summaries(codes, request.player)
        if table.by_turns and table.your_turn
    ]
    return JsonResponse({"turns": waiting})


@form_on("games:room")
@with_room
def close(request: PlayerRequest, room: Snapshot) -> HttpResponse:
    try:
        rooms.close_as_host(room, request.player)
    except Refusal as refusal:
        messages.warning(request, say(refusal.message))
    else:
        messages.success(request, _("Table %(code)s is closed.") % {"code": room.code})
    return redirect("games:tables")


@form_on("games:room")
@with_room
def unlist(request: PlayerRequest, room: Snapshot) -> HttpResponse:
    if player := request.player:
        try:
            if rooms.unlist(room.code, player).table.is_on_list_of(player.pk):
                messages.warning(request, _("You are at that table again. Leave it first."))
        except Refusal as refusal:
            messages.warning(request, say(refusal.message))
    return redirect("games:tables")


def offering_to_close_tables(view: View) -> View:
    """A host who may open no more tables is shown the ones that they have."""

    @wraps(view)
    def open_or_offer(request: PlayerRequest) -> HttpResponse:
        try:
            return view(request)
        except rooms.TooManyRooms as limit:
            messages.warning(request, str(limit))
            context = {"tables": finder.tables_of(request.player)}
            return render(request, "games/tables.html", context, status=429)

    return open_or_offer
