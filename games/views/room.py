"""The invite link, which is also the table."""

import re
from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest, ensure_player
from core.addresses import site_url
from core.limits import address_of
from core.qr import lasting_qr_response
from core.stale_forms import form_on
from games.codes import read_code
from games.engine.refusal import Code, Refusal
from games.forms import DoorForm
from games.limits import WRONG_CODES
from games.registries import FORWARDINGS
from games.services import avoidance, finder, open_seats
from games.services.news import Snapshot
from games.table import seating
from games.table.door import may_queue, reason_not_to_queue
from games.table.state import Table
from games.views.twins import twins_of
from games.wording.rulesets import GUIDES
from games.wording.sentences import say
from games.wording.turns import labelled_turns

_SCREEN_WORD = re.compile(r"\b(?:screen|tv)\b/?", re.IGNORECASE)


def forwarding_address(request: HttpRequest, code: str) -> str | None:
    """A guesser is told nothing."""
    if WRONG_CODES.is_spent_by(address_of(request)):
        return None
    screen = request.path == reverse("games:screen", args=[code])
    return next(filter(None, (address_for(code, screen) for address_for in FORWARDINGS)), None)


def with_room(
    view: Callable[[PlayerRequest, Snapshot], HttpResponse],
) -> Callable[[PlayerRequest, str], HttpResponse]:
    """Hands the view the room that the URL names, or says what became of it."""

    @wraps(view)
    def look_up_first(request: PlayerRequest, code: str) -> HttpResponse:
        try:
            room = finder.look_up(code, request.player, address_of(request))
        except Refusal as refusal:
            if refusal.code is Code.EXPIRED:
                if address := forwarding_address(request, code):
                    return redirect(address)
                return render(request, "games/expired_room.html", {"code": code}, status=410)
            return render(request, "games/unknown_room.html", {"code": code}, status=404)
        return view(request, room)

    return look_up_first


@require_safe
@never_cache
@ensure_csrf_cookie
@with_room
def table(request: PlayerRequest, room: Snapshot) -> HttpResponse:
    form = DoorForm(
        player=request.player, ask_name=not room.table.kind.masked, unlike=room.table.avatars_taken
    )
    return _page(request, room, form)


@form_on("games:room")
@with_room
def join(request: PlayerRequest, room: Snapshot) -> HttpResponse:
    form = DoorForm(request.POST, player=request.player)
    if not form.is_valid():
        return _page(request, room, form, status=400)
    door = _door(request, room.table)
    # A name is for every table, so one that is turned away here must not change it at the others.
    keeps_name = request.player and door and not door["lets_in"]
    name = "" if keeps_name else form.chosen_name
    called = form.chosen_name or (request.player.own_name if request.player else "")
    if not form.cleaned_data["someone_else"] and (twins := twins_of(request, room.table, called)):
        context = {"code": room.code, "twins": twins, "name": called}
        return render(request, "games/twin.html", context, status=409)
    player = ensure_player(request, name, unlike=room.table.avatars_taken)
    try:
        code = finder.join_by_link(room, player, from_list="listed" in request.POST)
    except Refusal as refusal:
        messages.warning(request, say(refusal.message))
        if refusal.code is Code.STALE:
            return redirect("games:home")
        code = room.code
    return redirect("games:room", code)


@require_safe
@with_room
def qr_code(request: PlayerRequest, room: Snapshot) -> HttpResponse:
    return lasting_qr_response(request, reverse("games:room", args=[room.code]))


@require_safe
def mangled_link(request: HttpRequest, typed: str, route: str = "games:room") -> HttpResponse:
    """An invite link that a chat app has changed, or a screen's address as typed on a TV."""
    rest, for_screen = _SCREEN_WORD.subn("", typed)
    if code := read_code(f"/r/{rest}") or read_code(rest):
        return redirect("games:screen" if for_screen else route, code)
    if for_screen:
        return render(request, "games/which_screen.html")
    raise Http404


def _page(
    request: PlayerRequest, room: Snapshot, form: DoorForm, status: int = 200
) -> HttpResponse:
    context = {
        "code": room.code,
        "title": room.table.name,
        "masked": room.table.kind.masked,
        "occasion": room.table.kind.occasion,
        "slow": room.table.slow,
        "reserved": room.table.kind.reserved,
        "invite_url": _invite_url(request, room.code),
        "preview_image_url": site_url(request) + static("icons/preview.png"),
        "summary": finder.summarise(room.code, room.table, request.player),
        "door": _door(request, room.table),
        "moved": bool(request.player and room.table.has_moved(request.player.pk)),
        "form": form,
        "guide": GUIDES[room.table.rules.id],
        "turn_choices": tuple(labelled_turns()),
        "seat_waits": room.table.open_to_strangers and open_seats.waits_for(request.player),
    }
    return render(request, "games/room.html", context, status=status)


def _door(request: PlayerRequest, table: Table) -> dict[str, object] | None:
    """What a visitor without a seat is told."""
    player = request.player.pk if request.player else None
    if table.seat_of(player):
        return None
    refusal = seating.reason_not_to_seat(table, player, account=request.user.is_authenticated)
    if table.place_in_queue(player):
        return {"code": "queued", "message": _in_the_queue(table), "lets_in": True}
    if avoidance.shuts_out(table, request.player):
        return {"code": "no_seat", "message": _("There is no seat for you here."), "lets_in": False}
    if refusal is None:
        return {"code": "open", "message": _("There is a seat for you."), "lets_in": True}
    lets_in = may_queue(table, refusal) and not reason_not_to_queue(table)
    return {"code": refusal.code, "message": say(refusal.message), "lets_in": lets_in}


def _in_the_queue(table: Table) -> str:
    if table.under_way:
        return _("A match is under way. You are in the queue for the next one.")
    return _("This table is full. You are in the queue. The host knows.")


def _invite_url(request: HttpRequest, code: str) -> str:
    return site_url(request) + reverse("games:room", args=[code])
