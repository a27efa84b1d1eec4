"""Download my data: everything as JSON, and the matches as a spreadsheet."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial, wraps
from itertools import chain
from typing import NamedTuple

from django.contrib.auth.views import redirect_to_login
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from more_itertools import chunked

from accounts.export import data_about
from accounts.identity import PlayerRequest
from accounts.limits import DOWNLOADS
from accounts.models import Player
from core import spreadsheets
from core.streaming import streamed
from games.models import Match, Participant
from games.services import records
from games.services.export import places_of

FORMAT = 1
MATCHES_PER_PIECE = 50
MOST_OPPONENTS = 7
COLUMNS = (
    *("id", "finished_at_utc", "rules", "mode", "seats", "result", "reason", "you", "loser"),
    *(f"opponent_{number + 1}" for number in range(MOST_OPPONENTS)),
)

_as_json = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)
View = Callable[[HttpRequest], HttpResponseBase]


class OwnMatch(NamedTuple):
    match: Match
    table: list[Participant]
    seat: int
    """The player's own."""


def download(respond: Callable[[HttpRequest, Player], HttpResponseBase]) -> View:
    """Makes a view of a function that gives a file about the caller, guest or not."""

    @require_safe
    @never_cache
    @wraps(respond)
    def view(request: PlayerRequest) -> HttpResponseBase:
        if request.player is None:
            return redirect_to_login(reverse("accounts:downloads"))
        DOWNLOADS.spend(str(request.player.pk))
        return respond(request, request.player)

    return view  # type: ignore[return-value]


@download
def everything(request: HttpRequest, player: Player) -> HttpResponseBase:
    data = {
        "format": FORMAT,
        "exported_at": timezone.now(),
        **data_about(player),
        "tables": list(player.rooms.order_by("code").values_list("code", flat=True)),
        "places": places_of(player),
        "connections": list(player.connections.values("room", "address")),
    }
    opening = _as_json(data, indent=2).removesuffix("\n}") + ',\n  "matches": ['
    pieces = (
        ("," if number else "") + ",".join(map(_json_line, batch))
        for number, batch in enumerate(_batches(player))
    )
    whole = chain([opening], pieces, ["\n  ]\n}\n"])
    return _attached(request, "old-maid-data.json", "application/json", whole)


@download
def matches_as_csv(request: HttpRequest, player: Player) -> HttpResponseBase:
    rows = (
        spreadsheets.lines(_row(own, spreadsheets.as_text) for own in batch)
        for batch in _batches(player)
    )
    whole = chain([spreadsheets.heading(COLUMNS)], rows)
    return _attached(request, "old-maid-matches.csv", "text/csv", whole)


@download
def matches_as_workbook(request: HttpRequest, player: Player) -> HttpResponseBase:
    rows = (_row(each) for batch in _batches(player) for each in batch)
    return spreadsheets.workbook_response(
        "old-maid-matches.xlsx", spreadsheets.Worksheet(COLUMNS, rows)
    )


def _attached(
    request: HttpRequest, filename: str, content_type: str, pieces: Iterable[str]
) -> HttpResponseBase:
    response = streamed(request, pieces, f"{content_type}; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


def _json_line(own: OwnMatch) -> str:
    record = records.public_record(own.match, own.table)
    return f"\n    {_as_json(record | {'you': own.seat})}"


def _row(own: OwnMatch, as_text: Callable[[str], str] = str) -> list[spreadsheets.Cell]:
    match = own.match
    names = [as_text(name) for name in records.names_in(match, own.table)]
    opponents = names[: own.seat] + names[own.seat + 1 :]
    return [
        str(match.public_id),
        match.finished_at.replace(microsecond=0, tzinfo=None),
        match.rules,
        "bluff" if match.bluff else "blind",
        match.seat_count,
        "lost" if own.seat == match.loser else "won",
        "forfeit" if match.forfeited else "old_maid",
        names[own.seat],
        names[match.loser],
        *opponents,
        *[None] * (MOST_OPPONENTS - len(opponents)),
    ]


def _batches(player: Player) -> Iterator[list[OwnMatch]]:
    """The player's matches, oldest first. Each batch is read only when it is asked for.

    They are listed first, so that a match or a merge meanwhile cannot shift or shorten the file.
    """
    held = list(player.participations.order_by("finished_at", "pk").values_list("match", "seat"))
    return (_read(dict(piece)) for piece in chunked(held, MATCHES_PER_PIECE))


def _read(seats: dict[int, int]) -> list[OwnMatch]:
    """`seats` gives the player's seat in each match."""
    found = records.with_participants(list(seats), named=True)
    return [OwnMatch(*found[match], seat) for match, seat in seats.items()]
