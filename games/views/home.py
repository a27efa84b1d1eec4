"""The home page, and the ways from it to a table."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts import device_codes
from accounts.identity import PlayerRequest, ensure_player
from core.stale_forms import form_on
from games.codes import read_code
from games.forms import FindForm, RoomForm
from games.services import finder, open_seats, rooms
from games.table.state import Table
from games.views.room import forwarding_address
from games.views.screen import open_screen
from games.views.tables import offering_to_close_tables

MOST_OWN_TABLES = 20


@require_safe
@never_cache
@ensure_csrf_cookie
def home(request: PlayerRequest) -> HttpResponse:
    return home_page(request)


@form_on("games:home")
@offering_to_close_tables
def create_room(request: PlayerRequest) -> HttpResponse:
    form = RoomForm(request.POST, player=request.player)
    if not form.is_valid():
        return home_page(request, status=400, form=form)
    if form.cleaned_data["screen"]:
        return open_screen(request, Table(form.options, form.kind))
    room = rooms.open_room(ensure_player(request, form.chosen_name), form.options, form.kind)
    return redirect("games:room", room.code)


@form_on("games:home")
@offering_to_close_tables
def play_bots(request: PlayerRequest) -> HttpResponse:
    form = RoomForm(request.POST, player=request.player)
    if not form.is_valid():
        return home_page(request, status=400, form=form)
    player = ensure_player(request, form.chosen_name)
    room = rooms.play_bots(player, form.options, form.cleaned_data["level"] or None)
    return redirect("games:room", room.code)


@form_on("games:home")
@offering_to_close_tables
def find_table(request: PlayerRequest) -> HttpResponse:
    form = FindForm(request.POST)
    if not form.is_valid():
        raise BadRequest("The mode must be blind or bluff.")
    accounts_only = form.cleaned_data["accounts_only"]
    if accounts_only and not request.user.is_authenticated:
        return redirect_to_login(reverse("games:home"))
    player = ensure_player(request)
    if form.cleaned_data["slow"]:
        code = open_seats.seek(player, accounts_only=accounts_only)
        finder.stop_waiting(form.cleaned_data["instead_of"], player)
    else:
        bluff = form.cleaned_data["mode"] == "bluff"
        code = finder.find_table(player, bluff=bluff, accounts_only=accounts_only)
    return redirect("games:room", code)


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


def home_page(request: PlayerRequest, *, status: int = 200, **context: Any) -> HttpResponse:
    own = finder.tables_of(request.player, MOST_OWN_TABLES)
    context = {
        "form": RoomForm(player=request.player),
        "your_turns": [table for table in own if table.your_turn],
        "my_tables": [table for table in own if not table.your_turn],
        "seat_waits": open_seats.waits_for(request.player),
        "open_tables": finder.open_tables(request.player),
        **context,
    }
    return render(request, "games/home.html", context, status=status)
