"""Who is there. It is kept in the cache, so that looking at a page writes nothing to disk.

Whatever empties the cache also starts the site's uptime afresh. Everyone counts as seen at that
moment, so time in which the site was down counts against nobody.
"""

from collections.abc import Iterable

from django.core.cache import cache

from games.models import Connection
from games.services import uptime
from games.timing import now_ms
from tournaments.services.snapshots import TournamentSnapshot

LATELY_SECONDS = 30
"""For being given a table."""
JUST_NOW_SECONDS = 15
"""For being dealt in at it. It is less than the time for which a table waits."""


def note(snapshot: TournamentSnapshot, players: Iterable[int | None]) -> None:
    """Any of these who is an entrant is here now."""
    entries = filter(None, map(snapshot.entry_of, players))
    if keys := [_key(snapshot, entry.id) for entry in entries]:
        cache.set_many(dict.fromkeys(keys, now_ms()), LATELY_SECONDS)


def note_open_pages(snapshot: TournamentSnapshot, players: Iterable[int | None]) -> None:
    """A page that is called to a table goes there. One that stays is a socket that has died.

    The server takes longer to notice that than the table waits. An organiser may stay on purpose.
    """
    called = {
        snapshot.entries[e].player for it in snapshot.unfinished if not it.match for e in it.seated
    }
    called.discard(snapshot.tournament.organiser_id)
    note(snapshot, (each for each in players if each not in called))


def note_those_at_tables(snapshot: TournamentSnapshot) -> None:
    sockets = Connection.objects.filter(room__in=snapshot.tournament.heats.values("room"))
    note(snapshot, sockets.values_list("player", flat=True))


def present(snapshot: TournamentSnapshot, seconds: int = LATELY_SECONDS) -> set[int]:
    """As `seen`, but everyone if the site came back within that time."""
    just_back = uptime.up_since() > now_ms() - seconds * 1000
    return set(snapshot.eligible) if just_back else seen(snapshot, seconds)


def seen(snapshot: TournamentSnapshot, seconds: int) -> set[int]:
    """The entrants who may play, and were seen in the last `seconds`."""
    earliest = now_ms() - seconds * 1000
    keys = {_key(snapshot, entrant): entrant for entrant in snapshot.eligible}
    return {keys[key] for key, at in cache.get_many(keys).items() if at > earliest}


def is_online(snapshot: TournamentSnapshot, entrant: int) -> bool:
    return bool(cache.get(_key(snapshot, entrant), 0) > now_ms() - JUST_NOW_SECONDS * 1000)


def organiser_is_online(snapshot: TournamentSnapshot) -> bool:
    """On its page or its projector, or at one of its tables."""
    tournament = snapshot.tournament
    rooms = [tournament.code, *(each.room for each in snapshot.this_stage)]
    sockets = Connection.objects.filter(room__in=rooms, player__isnull=False)
    return sockets.filter(player=tournament.organiser_id).exists()


def _key(snapshot: TournamentSnapshot, entrant: int) -> str:
    return f"seen:{snapshot.tournament.code}:{entrant}"
