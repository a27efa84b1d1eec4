"""Who is there. It is kept in the cache, so that looking at a page writes nothing to disk.

Whatever empties the cache also starts the site's uptime afresh. Everyone counts as seen at that
moment, so time in which the site was down counts against nobody.
"""

from collections.abc import Iterable

from django.core.cache import cache

from games.models import Connection
from games.services import uptime
from games.timing import now_ms
from tournaments.services.sheets import Sheet

LATELY_SECONDS = 30
"""For being given a table."""
JUST_NOW_SECONDS = 15
"""For being dealt in at it. It is less than the time for which a table waits."""


def note(sheet: Sheet, players: Iterable[int | None]) -> None:
    """Any of these who is an entrant is here now."""
    entries = filter(None, map(sheet.entry_of, players))
    if keys := [_key(sheet, entry.id) for entry in entries]:
        cache.set_many(dict.fromkeys(keys, now_ms()), LATELY_SECONDS)


def note_open_pages(sheet: Sheet, players: Iterable[int | None]) -> None:
    """A page that is called to a table goes there. One that stays is a socket that has died.

    The server takes longer to notice that than the table waits. An organiser may stay on purpose.
    """
    called = {sheet.entries[e].player for it in sheet.unfinished if not it.match for e in it.seated}
    called.discard(sheet.tournament.organiser_id)
    note(sheet, (each for each in players if each not in called))


def note_those_at_tables(sheet: Sheet) -> None:
    sockets = Connection.objects.filter(room__in=sheet.tournament.heats.values("room"))
    note(sheet, sockets.values_list("player", flat=True))


def present(sheet: Sheet, seconds: int = LATELY_SECONDS) -> set[int]:
    """As `seen`, but everyone if the site came back within that time."""
    just_back = uptime.up_since() > now_ms() - seconds * 1000
    return set(sheet.eligible) if just_back else seen(sheet, seconds)


def seen(sheet: Sheet, seconds: int) -> set[int]:
    """The entrants who may play, and were seen in the last `seconds`."""
    earliest = now_ms() - seconds * 1000
    keys = {_key(sheet, entrant): entrant for entrant in sheet.eligible}
    return {keys[key] for key, at in cache.get_many(keys).items() if at > earliest}


def _key(sheet: Sheet, entrant: int) -> str:
    return f"seen:{sheet.tournament.code}:{entrant}"
