"""The pages that ask how to play, and the forms that lead from them to a table."""

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import made_up_names
from accounts.identity import PlayerRequest, ensure_player
from core.stale_forms import form_on
from games.forms import FindForm, JoinForm, RoomForm
from games.services import finder, open_seats, rooms
from games.table.state import Table
from games.views.home import home_page
from games.views.screen import open_screen
from games.views.tables import offering_to_close_tables

_FRIENDS_PAGE = "games/start/friends.html"
_BOTS_PAGE = "games/start/bots.html"


@require_safe
@never_cache
def with_friends(request: PlayerRequest) -> HttpResponse:
    return _ask(request, _FRIENDS_PAGE)


@require_safe
@never_cache
def with_bots(request: PlayerRequest) -> HttpResponse:
    return _ask(request, _BOTS_PAGE)


@require_safe
@never_cache
def with_anyone(request: PlayerRequest) -> HttpResponse:
    context = {
        "seat_waits": open_seats.waits_for(request.player),
        "open_tables": finder.open_tables(request.player),
    }
    return render(request, "games/start/anyone.html", context)


@form_on("games:home")
@offering_to_close_tables
def create_room(request: PlayerRequest) -> HttpResponse:
    form = RoomForm(request.POST, player=request.player)
    if not form.is_valid():
        # "Play by turns" is on home, which asks only for a name.
        if form.cleaned_data["by_turns"] and "name" in form.errors:
            return home_page(
                request, status=400, form=JoinForm(request.POST, player=request.player)
            )
        return _ask_again(request, _FRIENDS_PAGE, form)
    if form.cleaned_data["screen"]:
        return open_screen(request, Table(form.options, form.kind))
    room = rooms.open_room(ensure_player(request, form.chosen_name), form.options, form.kind)
    return redirect("games:room", room.code)


@form_on("games:home")
@offering_to_close_tables
def play_bots(request: PlayerRequest) -> HttpResponse:
    form = RoomForm(request.POST, player=request.player)
    if not form.is_valid():
        return _ask_again(request, _BOTS_PAGE, form)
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


def _ask(request: PlayerRequest, page: str) -> HttpResponse:
    form = RoomForm(player=request.player)
    # A newcomer keeps the name that home made up. A link can put no other words in the field.
    if not request.player and made_up_names.key_in(name := request.GET.get("name", "")):
        form.initial["name"] = name
    # Not the form's own initial values: a field that is sent as it was shown takes its default.
    preselected = {"bluff": True, "rules": request.GET.get("rules")}
    return render(request, page, {"form": form, **preselected})


def _ask_again(request: PlayerRequest, page: str, form: RoomForm) -> HttpResponse:
    chosen = {"bluff": form["bluff"].value(), "rules": form["rules"].value()}
    return render(request, page, {"form": form, **chosen}, status=400)
