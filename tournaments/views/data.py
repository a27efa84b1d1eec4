"""A tournament for programs, for spreadsheets and for cameras."""

from collections.abc import Callable
from functools import wraps

import msgspec
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from core import spreadsheets
from core.qr import qr_response
from core.stale_forms import View
from games.views.room import site_url
from tournaments.errors import Refused
from tournaments.rules.scoring import Standing
from tournaments.services import attendance, organising
from tournaments.services.sheets import Sheet
from tournaments.views.lookup import player_id, with_sheet
from tournaments.views.organiser import refusal_page
from tournaments.wording import final_outcomes, name_of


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


def download(respond: Callable[[Sheet], HttpResponse]) -> View:
    """Makes a view of a function that gives the organiser a file."""

    @require_safe
    @never_cache
    @with_sheet
    @wraps(respond)
    def view(request: PlayerRequest, sheet: Sheet) -> HttpResponse:
        try:
            organising.require_organiser(sheet, request.player)
        except Refused as refusal:
            return refusal_page(request, sheet, refusal)
        return respond(sheet)

    return view


@download
def standings_as_csv(sheet: Sheet) -> HttpResponse:
    rows = (_row(sheet, *each, guard=spreadsheets.as_text) for each in sheet.placed)
    text = spreadsheets.heading(_columns(sheet)) + spreadsheets.lines(rows)
    response = HttpResponse(text, "text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, _file(sheet, "csv")) or ""
    return response


@download
def standings_as_workbook(sheet: Sheet) -> HttpResponse:
    outcomes = final_outcomes(sheet)
    rows = ([*_row(sheet, place, it), outcomes.get(it.entrant)] for place, it in sheet.placed)
    return spreadsheets.workbook_response(_file(sheet, "xlsx"), [*_columns(sheet), "final"], rows)


@require_safe
@with_sheet
def qr_code(request: PlayerRequest, sheet: Sheet) -> HttpResponse:
    return qr_response(site_url(request) + sheet.tournament.get_absolute_url())


def _file(sheet: Sheet, extension: str) -> str:
    return f"old-maid-tournament-{sheet.tournament.code}.{extension}"


def _columns(sheet: Sheet) -> list[str]:
    rounds = [f"round_{number + 1}" for number in range(sheet.tournament.rounds)]
    return ["place", "name", "points", "old_maid", *rounds]


def _row(
    sheet: Sheet, place: int, standing: Standing, guard: Callable[[str], str] = str
) -> list[spreadsheets.Cell]:
    name = guard(name_of(sheet.entries[standing.entrant]))
    return [place, name, standing.points, standing.losses, *sheet.points_by_round(standing.entrant)]
