"""Entering a tournament, and what becomes of an entry."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import players
from accounts.models import Player
from accounts.names import key_of
from games.models import Participant
from games.table.state import Someone
from tournaments import limits
from tournaments.errors import Refused
from tournaments.models import Entrant
from tournaments.services import heats, naming, snapshots
from tournaments.services.snapshots import Entry, TournamentSnapshot


def reason_not_to_enter(snapshot: TournamentSnapshot, player: int | None) -> str | None:
    """In the active language. None for someone who is already in."""
    tournament = snapshot.tournament
    if entry := snapshot.entry_of(player):
        return _("The organiser has removed you from this tournament.") if entry.removed else None
    if tournament.phase == "finished":
        return _("This tournament is over.")
    if tournament.phase == "final":
        return _("The final has begun, so it is too late to enter. You can watch.")
    if not (tournament.door_open or tournament.is_organised_by(player)):
        return _("The organiser has closed the door. Ask them to open it, or watch.")
    if (
        len(snapshot.eligible) >= limits.MOST_ENTRANTS
        or len(snapshot.entries) >= limits.MOST_ENTRIES
    ):
        return _full()
    return None


def enter(code: str, player: Player, name: str) -> bool:
    """With no name they go by their own. False if they were in already. Raises Refused."""
    with snapshots.changing(code) as snapshot:
        tournament, player = snapshot.tournament, players.admit(player)
        if reason := reason_not_to_enter(snapshot, player.pk):
            raise Refused(reason)
        if snapshot.entry_of(player.pk):
            return False
        if name:
            naming.require_free(tournament, name)
        elif not tournament.made_up_names and (own := naming.own_name(player)):
            name = naming.numbered_if_taken(tournament, own)
        alias = naming.free_alias(snapshot, player)
        Entrant.objects.create(tournament=tournament, player=player, name=name, alias=alias)
        return True


def rename(snapshot: TournamentSnapshot, entry: Entry, name: str) -> None:
    """At their tables and in their records too: the old one may have been rude."""
    if snapshot.tournament.made_up_names:
        raise Refused(_("Everyone here goes by a made-up name."))
    naming.require_free(snapshot.tournament, name, but_for=entry.id)

    def renamed(seat: Someone) -> Someone:
        own = seat.id == heats.seat_id(entry.id) and seat.player is not None
        return seat.but(person=seat.person.but(entered_as=name)) if own and seat.person else seat

    Entrant.objects.filter(pk=entry.id).update(name=name, name_key=key_of(name))
    # The tables go first. One that is ending its match has written the record once it is locked.
    own = [each for each in snapshot.heats if entry.id in each.seated]
    heats.change_each(own, lambda table, _: table.with_everyone(renamed))
    seats = Participant.objects.filter(player=entry.player)
    for match, seat in ((it.match, it.seated.index(entry.id)) for it in own if it.match):
        seats.filter(match__public_id=match, seat=seat).update(entered_as=name)


def remove(snapshot: TournamentSnapshot, entry: Entry) -> None:
    Entrant.objects.filter(pk=entry.id).update(removed=True)
    if heat := snapshot.table_of(entry):
        heats.unseat(heat.room, entry.id)


def readmit(snapshot: TournamentSnapshot, entry: Entry) -> None:
    if entry.removed and len(snapshot.eligible) >= limits.MOST_ENTRANTS:
        raise Refused(_full())
    Entrant.objects.filter(pk=entry.id).update(removed=False)


def _full() -> str:
    return ngettext(
        "This tournament is full: it takes %(count)d person.",
        "This tournament is full: it takes %(count)d people.",
        limits.MOST_ENTRANTS,
    ) % {"count": limits.MOST_ENTRANTS}
