"""The home page, and its box for a code."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts import device_codes
from accounts.identity import PlayerRequest
from games.codes import read_code
from games.forms import JoinForm
from games.services import finder, open_seats
from games.views.room import forwarding_address

# These keep home within two screens of a phone. Each list links to the rest.
MOST_TURNS = 3
MOST_OWN_TABLES = 4
"""Turns included."""
MOST_LISTED = 2
"""An open seat included."""


@require_safe
@never_cache
@ensure_csrf_cookie
def home(request: PlayerRequest) -> HttpResponse:
    return home_page(request)


@require_safe
def join_by_code(request: PlayerRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if code := device_codes.read(typed):
        return redirect(reverse("accounts:link_device", query={"code": code}))
    if code := read_code(typed):
        if "screen" in request.GET:
            return redirect("games:screen", code)
        return redirect(forwarding_address(request, code) or reverse("games:room", args=[code]))
    error = _("A table's code is six letters and numbers. Type those, or paste the whole link.")
    return home_page(request, status=400, code_error=error, typed_code=typed)


def home_page(
    request: PlayerRequest, *, status: int = 200, form: JoinForm | None = None, **context: Any
) -> HttpResponse:
    player = request.player
    form = form or JoinForm(player=player)
    turns, others = finder.turns_and_others(player)
    shown_turns = finder.summaries(turns[:MOST_TURNS], player)
    seat_waits = open_seats.waits_for(player)
    context |= {
        "form": form,
        "name_query": "" if player else "?" + urlencode({"name": form.initial["name"]}),
        "your_turns": shown_turns,
        "turn_count": len(turns),
        "my_tables": finder.summaries(others[: MOST_OWN_TABLES - len(shown_turns)], player),
        "table_count": len(others),
        "seat_waits": seat_waits,
        "open_tables": finder.open_tables(player, MOST_LISTED - seat_waits),
    }
    return render(request, "games/home.html", context, status=status)
