"""The big screen: a table on a TV, which nobody sits at."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.errors import Banned
from accounts.identity import PlayerRequest
from core.addresses import site_to_type
from core.limits import address_of
from games import limits
from games.services import rooms
from games.services.news import Snapshot
from games.table.state import Table
from games.views.room import with_room


def open_screen(request: PlayerRequest, table: Table) -> HttpResponse:
    """The table has no host to count it against, so it is counted against the address."""
    if request.player and request.player.banned:
        raise Banned
    limits.SCREEN_ROOMS.spend(address_of(request))
    return redirect("games:screen", rooms.create(table))


@require_safe
@never_cache
@with_room
def screen(request: PlayerRequest, room: Snapshot) -> HttpResponse:
    context = {
        "code": room.code,
        "occasion": room.table.kind.occasion,
        "reserved": room.table.kind.reserved,
        "site": site_to_type(request),
    }
    return render(request, "games/screen.html", context)
