"""Download my data: everything as JSON, and the matches as a spreadsheet."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from functools import partial, wraps

from django.contrib.auth.views import redirect_to_login
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.export import data_about
from accounts.identity import PlayerRequest
from accounts.limits import DOWNLOADS
from accounts.models import Player
from games.models import Participant
from games.services import records

FORMAT = 1
MATCHES_PER_QUERY = 500
MOST_OPPONENTS = 7
COLUMNS = (
    *("id", "finished_at_utc", "rules", "mode", "seats", "result", "reason", "you", "loser"),
    *(f"opponent_{number + 1}" for number in range(MOST_OPPONENTS)),
)

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_VALUE = re.compile(rf"true|false|({_MONTHS})[a-z]*[-./ ]*\d[-./, \d]*", re.IGNORECASE)
# Where the semicolon is the separator, Excel starts a new cell at one, even inside quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(r'(?<=;)(?=[ "]*[-+=@])')
_as_json = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)
Writer = Callable[[Player, HttpResponse], None]


def download(filename: str, content_type: str) -> Callable[[Writer], Callable[..., HttpResponse]]:
    """Makes a view of a function that writes a file about the caller, who may be a guest."""

    def decorate(write: Writer) -> Callable[[HttpRequest], HttpResponse]:
        @require_safe
        @never_cache
        @wraps(write)
        def view(request: PlayerRequest) -> HttpResponse:
            if request.player is None:
                return redirect_to_login(reverse("accounts:downloads"))
            DOWNLOADS.spend(str(request.player.pk))
            response = HttpResponse(content_type=f"{content_type}; charset=utf-8")
            response["Content-Disposition"] = content_disposition_header(True, filename) or ""
            write(request.player, response)
            return response

        return view  # type: ignore[return-value]

    return decorate


@download("old-maid-data.json", "application/json")
def everything(player: Player, file: HttpResponse) -> None:
    data = {
        "format": FORMAT,
        "exported_at": timezone.now(),
        **data_about(player),
        "tables": list(player.rooms.order_by("code").values_list("code", flat=True)),
        "connections": list(player.connections.values("room", "address")),
    }
    # Written a match at a time: as Python objects, thousands of them would take far more memory.
    file.write(_as_json(data, indent=2).removesuffix("\n}") + ',\n  "matches": [')
    for number, own in enumerate(_participations(player)):
        record = records.public_record(own.match, own.match.participants.all())
        file.write(f"{',' if number else ''}\n    {_as_json(record | {'you': own.seat})}")
    file.write("\n  ]\n}\n")


@download("old-maid-matches.csv", "text/csv")
def matches(player: Player, file: HttpResponse) -> None:
    # Excel reads a file as UTF-8 only if it starts with this mark.
    file.write("\N{BYTE ORDER MARK}")
    rows = csv.writer(file)
    rows.writerow(COLUMNS)
    rows.writerows(map(_row, _participations(player)))


def _row(own: Participant) -> list[object]:
    match = own.match
    names = [_as_text(seat.name) for seat in records.seats_of(match, match.participants.all())]
    opponents = names[: own.seat] + names[own.seat + 1 :]
    return [
        match.public_id,
        f"{match.finished_at:%Y-%m-%d %H:%M:%S}",
        match.rules,
        "bluff" if match.bluff else "blind",
        match.seat_count,
        "lost" if own.lost else "won",
        "forfeit" if match.forfeited else "old_maid",
        names[own.seat],
        names[match.loser],
        *opponents,
        *[""] * (MOST_OPPONENTS - len(opponents)),
    ]


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading a name as a formula, a number or a date."""
    guarded = _FORMULA_AFTER_SEMICOLON.sub("'", name)
    return guarded if name[0].isalpha() and not _VALUE.fullmatch(name) else f"'{guarded}"


def _participations(player: Player) -> Iterator[Participant]:
    seats = Prefetch("match__participants", Participant.objects.select_related("player__user"))
    own = player.participations.select_related("match").prefetch_related(seats)
    return own.order_by("finished_at", "pk").iterator(MATCHES_PER_QUERY)
