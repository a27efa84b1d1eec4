"""A guest's seat: asking for it from another browser, and changing the name on it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.identity import PlayerRequest, ensure_player
from accounts.made_up_names import all_avatars_but
from accounts.models import Player
from core.stale_forms import form_on
from games.engine.refusal import Refusal
from games.forms import RenameForm
from games.services import rooms
from games.services.news import Snapshot
from games.table import claims
from games.table.state import Table
from games.views.room import with_room
from games.wording.names import name_of
from games.wording.sentences import say


@form_on("games:room")
@with_room
def claim(request: PlayerRequest, room: Snapshot) -> HttpResponse:
    seat_id = request.POST.get("seat", "")
    try:
        name, avatar = _as_shown(room.table, seat_id, request.player)
        player = request.player or ensure_player(request, name, unlike=all_avatars_but(avatar))
        rooms.claim(room.code, player, seat_id)
        if not player.name:
            # A guest who has typed no name of their own keeps the seat's.
            ensure_player(request, name)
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


def _as_shown(table: Table, seat_id: str, claimant: Player | None) -> tuple[str, str]:
    """The name and the face that anyone can see on the seat. Raises Refusal."""
    own = table.seat_of(claimant.pk if claimant else None)
    # A form that comes again after its approval finds the seat online, and must not be refused.
    repeated = own.person if own and own.id == seat_id else None
    person = repeated or claims.claimable(table, seat_id)
    return name_of(person.but(namesake=False), masked=table.kind.masked), person.avatar
