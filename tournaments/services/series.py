"""Holding a tournament again with the same people, and how long tournaments are kept.

Each sequel gets a copy of everyone's entry, with their totals so far. So a person stays one row
whoever holds the entry, and no page reads more than one tournament.
"""

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import players_fixed
from accounts.models import Player
from games.services import rooms
from tournaments import limits
from tournaments.errors import Refused
from tournaments.models import Entrant, Tournament
from tournaments.services import organising, snapshots
from tournaments.services.snapshots import Entry, TournamentSnapshot

CHOICES = ("title", "rules", "bluff", "turn_seconds", "rounds", "made_up_names")
MOST_CLEARED_AT_ONCE = 20


def again(snapshot: TournamentSnapshot) -> Tournament:
    """Another with the same people and options, and only one, however often it is asked for.

    Call it in `organising.as_organiser`.
    """
    tournament = snapshot.tournament
    if tournament.phase != "finished":
        raise Refused(_("Finish this tournament first, or call it off."))
    if tournament.sequel:
        return snapshots.latest_in_series(snapshot).tournament
    if tournament.number >= limits.MOST_IN_A_SERIES:
        raise Refused(_("This series is as long as a series can be. Make a new tournament."))
    fields = {name: getattr(tournament, name) for name in (*CHOICES, "series")}
    organiser = Player.objects.get(tournaments=tournament)
    sequel = organising.create(organiser, fields | {"number": tournament.number + 1})
    Entrant.objects.bulk_create(_copy(snapshot, each, sequel) for each in _carried(snapshot))
    snapshots.update(snapshot, sequel=sequel)
    # The sequel may wait a year to be played, and the series then lives another.
    codes = Tournament.objects.filter(series=tournament.series).values_list("code", flat=True)
    rooms.keep_reserved(list(codes), timezone.now() + 2 * limits.SERIES_LIFETIME)
    return sequel


def clear_out() -> None:
    """Each on its own, so that no move waits for long. Their matches stay in the records."""
    now = timezone.now()
    year_ago = now - limits.SERIES_LIFETIME
    recent = Q(created_at__gte=year_ago) | Q(finished_at__gte=year_ago)
    sequels = Tournament.objects.filter(recent, series=OuterRef("series"), number__gt=1)
    old = Tournament.objects.filter(~Exists(sequels), created_at__lt=now - limits.LIFETIME)
    # A series goes in one run, so that none is left without the tournament that has its code.
    codes = list(old.values_list("series", flat=True).distinct()[:MOST_CLEARED_AT_ONCE])
    for pk in list(old.filter(series__in=codes).order_by("pk").values_list("pk", flat=True)):
        with players_fixed():
            old.filter(pk=pk).delete()


def _carried(snapshot: TournamentSnapshot) -> list[Entry]:
    """Everyone who is in, and anyone else who has a row in the series' table to come back to."""

    def has_a_row(entry: Entry) -> bool:
        total = entry.earlier if entry.removed else snapshot.totals[entry.id]
        return total.tournaments > 0 and not entry.banned

    entries = map(snapshot.entries.__getitem__, snapshot.totals)
    wanted = [each for each in entries if each.eligible or has_a_row(each)]
    wanted.sort(key=lambda each: (not each.eligible, snapshot.totals[each.id].merit))
    return sorted(wanted[: limits.MOST_CARRIED], key=lambda each: each.id)


def _copy(snapshot: TournamentSnapshot, entry: Entry, sequel: Tournament) -> Entrant:
    total = snapshot.totals[entry.id]
    return Entrant(
        tournament=sequel,
        player_id=entry.player,
        former_player_id=entry.former_player,
        name=entry.typed,
        alias=entry.alias,
        removed=entry.removed,
        withdrawn=entry.withdrawn,
        carried=True,
        earlier_points=total.points,
        earlier_titles=total.titles,
        earlier_tournaments=total.tournaments,
    )
