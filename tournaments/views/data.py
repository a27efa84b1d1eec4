"""A tournament for programs, for spreadsheets and for cameras."""

from collections.abc import Callable
from functools import lru_cache, wraps

import msgspec
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from core import spreadsheets
from core.qr import lasting_qr_response
from core.stale_forms import View
from tournaments.errors import Refused
from tournaments.models import Tournament
from tournaments.rules.scoring import EntrantStanding
from tournaments.services import attendance, organising, snapshots
from tournaments.services.snapshots import SNAPSHOTS_REMEMBERED, TournamentSnapshot
from tournaments.views.lookup import player_id, with_snapshot
from tournaments.views.pages import refusal_page
from tournaments.wording import final_outcomes, name_of

_SERIES_COLUMNS = ("place", "name", "points", "titles", "tournaments")


@require_safe
@never_cache
@with_snapshot
def summary(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    tournament, player = snapshot.tournament, player_id(request)
    attendance.note(snapshot, [player])
    table = snapshot.table_of(snapshot.entry_of(player))
    champion = snapshot.entries.get(tournament.champion_id or 0)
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
            "standings": _encoded_standings(snapshot, get_language()),
            "series": _encoded_series(snapshots.latest_in_series(snapshot), get_language()),
            "matches": [
                {"round": each.stage if each.stage <= tournament.rounds else None, "id": each.match}
                for each in snapshot.heats
                if each.result
            ],
        }
    )
    return HttpResponse(body, "application/json")


@lru_cache(SNAPSHOTS_REMEMBERED)
def _encoded_standings(snapshot: TournamentSnapshot, language: str) -> msgspec.Raw:
    """When a round begins, every entrant's program asks for the same 200 names."""
    rows = [
        {"name": name_of(snapshot.entries[each.entrant]), "points": each.points}
        for each in snapshot.standings
        if each.entrant not in snapshot.stayed_away
    ]
    return msgspec.Raw(msgspec.json.encode(rows))


@lru_cache(SNAPSHOTS_REMEMBERED)
def _encoded_series(latest: TournamentSnapshot, language: str) -> msgspec.Raw:
    tournament = latest.tournament
    if tournament.number == 1:
        return msgspec.Raw(b"null")
    held = Tournament.objects.filter(series=tournament.series).order_by("number")
    series = {
        "code": tournament.series,
        "tournaments": list(held.values_list("code", flat=True)),
        "table": [dict(zip(_SERIES_COLUMNS, row, strict=True)) for row in _series_rows(latest)],
    }
    return msgspec.Raw(msgspec.json.encode(series))


def download(respond: Callable[[TournamentSnapshot], HttpResponse]) -> View:
    """Makes a view of a function that gives the organiser a file."""

    @require_safe
    @never_cache
    @with_snapshot
    @wraps(respond)
    def view(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
        try:
            organising.require_organiser(snapshot, request.player)
        except Refused as refusal:
            return refusal_page(request, snapshot, refusal)
        return respond(snapshot)

    return view


@download
def standings_as_csv(snapshot: TournamentSnapshot) -> HttpResponse:
    rows = (_row(snapshot, *each, guard=spreadsheets.as_text) for each in _placed(snapshot))
    text = spreadsheets.heading(_columns(snapshot)) + spreadsheets.lines(rows)
    response = HttpResponse(text, "text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, _file(snapshot, "csv")) or ""
    return response


@download
def standings_as_workbook(snapshot: TournamentSnapshot) -> HttpResponse:
    outcomes = final_outcomes(snapshot)
    rows = (
        [*_row(snapshot, place, it), outcomes.get(it.entrant)] for place, it in _placed(snapshot)
    )
    sheets = [spreadsheets.Worksheet([*_columns(snapshot), "final"], rows, "standings")]
    if (latest := snapshots.latest_in_series(snapshot)).tournament.number > 1:
        sheets.append(spreadsheets.Worksheet(_SERIES_COLUMNS, _series_rows(latest), "series"))
    return spreadsheets.workbook_response(_file(snapshot, "xlsx"), *sheets)


@require_safe
@with_snapshot
def qr_code(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    return lasting_qr_response(request, snapshot.tournament.joining_url)


def _file(snapshot: TournamentSnapshot, extension: str) -> str:
    return f"old-maid-tournament-{snapshot.tournament.code}.{extension}"


def _placed(snapshot: TournamentSnapshot) -> list[tuple[int, EntrantStanding]]:
    return [each for each in snapshot.placed if each[1].entrant not in snapshot.stayed_away]


def _series_rows(snapshot: TournamentSnapshot) -> list[list[spreadsheets.Cell]]:
    return [
        [place, name_of(snapshot.entries[entrant]), *total]
        for place, entrant, total in snapshot.series_table
    ]


def _columns(snapshot: TournamentSnapshot) -> list[str]:
    rounds = [f"round_{number + 1}" for number in range(snapshot.tournament.rounds)]
    return ["place", "name", "points", "old_maid", *rounds]


def _row(
    snapshot: TournamentSnapshot,
    place: int,
    standing: EntrantStanding,
    guard: Callable[[str], str] = str,
) -> list[spreadsheets.Cell]:
    name = guard(name_of(snapshot.entries[standing.entrant]))
    return [
        place,
        name,
        standing.points,
        standing.losses,
        *snapshot.points_by_round(standing.entrant),
    ]
