"""A guest's seat: asking for it from another browser, and changing the name on it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.identity import PlayerRequest, ensure_player
from accounts.locks import changing_players
from accounts.switching import Original, double_on, go_back_to, go_on_as_double, kept_guests
from core.stale_forms import form_on
from games.engine.refusal import Refusal
from games.forms import RenameForm
from games.services import avoidance, rooms, store
from games.services.news import Snapshot
from games.table import claims
from games.table.state import Table
from games.timing import now_ms
from games.views.room import with_room
from games.views.twins import plain_name
from games.wording.sentences import say


@form_on("games:room")
@with_room
def claim(request: PlayerRequest, room: Snapshot) -> HttpResponse:
    try:
        _take_back(request, room, request.POST.get("seat", ""))
    except Refusal as refusal:
        messages.warning(request, say(refusal.message))
    return redirect("games:room", room.code)


@form_on("games:room")
@with_room
def rename(request: PlayerRequest, room: Snapshot) -> HttpResponse:
    form, player = RenameForm(request.POST), request.player
    if not (player and room.table.seat_of(player.pk)):
        messages.warning(request, _("You are watching. Take a seat to play."))
    elif not player.is_guest:
        messages.warning(request, _("An account plays under its username."))
    elif room.table.under_way:
        messages.warning(request, _("That has to wait until the match is over."))
    elif not form.is_valid():
        messages.warning(request, str(form.errors["new_name"][0]))
    else:
        ensure_player(request, form.cleaned_data["new_name"])
    return redirect("games:room", room.code)


def _take_back(request: PlayerRequest, room: Snapshot, seat_id: str) -> None:
    """Raises Refusal, and then the browser is still who it was."""
    person = claims.person_at(room.table, seat_id)
    if kept := next((it for it in kept_guests(request) if it.pk == person.player), None):
        go_back_to(request, kept)
    if (player := request.player) and player.pk == person.player:
        if not room.table.place_of(player.pk):
            rooms.join(room.code, player)
        return
    _require_askable(request, room.table, seat_id)
    # Checked again where no table can change, so that nobody is set aside for nothing.
    with changing_players():
        table = store.load(room.code, lock=True).table
        double = go_on_as_double(request, _require_askable(request, table, seat_id))
        rooms.claim(room.code, double, seat_id, instead_of=player)


def _require_askable(request: PlayerRequest, table: Table, seat_id: str) -> Original:
    """Its holder, also known as whoever has asked for it or lost one here. Raises Refusal."""
    person = claims.claimable(table, seat_id)
    known = [each.player for each in table.claims if each.seat_id == seat_id]
    known += [each.player for each in table.former if each.moved]
    original = Original(person.player, plain_name(person, table), person.avatar, known)
    double = double_on(request, original)
    for asker in (request.player, double) if double else (request.player,):
        avoidance.require_welcome(table, asker)
        claims.require_askable(table, seat_id, asker.pk if asker else None, now_ms())
    return original
