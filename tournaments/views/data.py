"""A tournament for programs, for spreadsheets and for cameras."""

from collections.abc import Iterator

import msgspec
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from core import spreadsheets
from core.qr import qr_response
from games.views.room import site_url
from tournaments.errors import Refused
from tournaments.services import attendance, organising
from tournaments.services.sheets import Sheet
from tournaments.views.lookup import player_id, with_sheet
from tournaments.views.organiser import refusal_page
from tournaments.wording import name_of


@require_safe
@never_cache
@with_sheet
def summary(request: PlayerRequest, sheet: Sheet) -> HttpResponse:
    tournament, player = sheet.tournament, player_id(request)
    attendance.note(sheet, [player])
    table = sheet.table_of(sheet.entry_of(player))
    champion = sheet.entries.get(tournament.champion_id or 0)
    body = msgspec.json.encode(
        {
            "phase": tournament.phase,
            "round": tournament.round,
            "rounds": tournament.rounds,
            "paused": tournament.paused,
            "waiting": tournament.waiting,
            "called_off": tournament.called_off,
            "your_table": table and table.room,
            "champion": champion and name_of(champion),
            "standings": [
                {"name": name_of(sheet.entries[each.entrant]), "points": each.points}
                for each in sheet.standings
            ],
            "matches": [
                {"round": each.stage if each.stage <= tournament.rounds else None, "id": each.match}
                for each in sheet.sittings
                if each.result
            ],
        }
    )
    return HttpResponse(body, "application/json")


@require_safe
@never_cache
@with_sheet
def spreadsheet(request: PlayerRequest, sheet: Sheet) -> HttpResponse:
    try:
        organising.require_organiser(sheet, request.player)
    except Refused as refusal:
        return refusal_page(request, sheet, refusal)
    rounds = [f"round_{number + 1}" for number in range(sheet.tournament.rounds)]
    heading = spreadsheets.heading(["place", "name", "points", "old_maid", *rounds])
    response = HttpResponse(heading + spreadsheets.lines(_rows(sheet)), "text/csv; charset=utf-8")
    filename = f"old-maid-tournament-{sheet.tournament.code}.csv"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


@require_safe
@with_sheet
def qr_code(request: PlayerRequest, sheet: Sheet) -> HttpResponse:
    return qr_response(site_url(request) + sheet.tournament.get_absolute_url())


def _rows(sheet: Sheet) -> Iterator[list[object]]:
    for place, each in sheet.placed:
        name = spreadsheets.as_text(name_of(sheet.entries[each.entrant]))
        yield [place, name, each.points, each.losses, *sheet.points_by_round(each.entrant)]
