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
from tournaments.services import attendance, heats, naming, organising, snapshots
from tournaments.services.snapshots import Entry, TournamentSnapshot


def reason_not_to_enter(snapshot: TournamentSnapshot, player: int | None) -> str | None:
    """In the active language. None for someone who is already in."""
    tournament, entry = snapshot.tournament, snapshot.entry_of(player)
    if entry and entry.removed:
        return _("The organiser has removed you from this tournament.")
    if entry and not entry.withdrawn:
        return None
    if tournament.phase == "finished":
        return _("This tournament is over.")
    if tournament.phase == "final":
        return _("The final has begun, so it is too late to enter. You can watch.")
    if not (tournament.door_open or tournament.is_organised_by(player)):
        return _("The organiser has closed the door. Ask them to open it, or watch.")
    if len(snapshot.eligible) >= limits.MOST_ENTRANTS and not _absentee(snapshot):
        return _full()
    return _full() if not entry and len(snapshot.entries) >= limits.MOST_ENTRIES else None


def enter(code: str, player: Player, name: str) -> None:
    """With no name they go by their own. One who withdrew has their entry back. Raises Refused."""
    with snapshots.changing(code) as snapshot:
        tournament, player = snapshot.tournament, players.admit(player)
        if reason := reason_not_to_enter(snapshot, player.pk):
            raise Refused(reason)
        entry = snapshot.entry_of(player.pk)
        if entry and not entry.withdrawn:
            return
        _make_room(snapshot)
        if entry:
            Entrant.objects.filter(pk=entry.id).update(withdrawn=False)
            return
        if name:
            naming.require_free(tournament, name)
        elif not tournament.made_up_names and (own := naming.own_name(player)):
            name = naming.numbered_if_taken(tournament, own)
        alias = naming.free_alias(snapshot, player)
        Entrant.objects.create(tournament=tournament, player=player, name=name, alias=alias)
        if snapshot.stored_claims:
            player.entry_claims.filter(entrant__tournament=tournament).delete()


def withdraw(code: str, player: int | None, entrant_shown: int | None) -> None:
    """Their points stay. An entry with nothing to keep goes, and frees its name. Raises Refused."""
    with snapshots.changing(code) as snapshot:
        organising.require_unfinished(snapshot)
        entry = snapshot.entry_of(player)
        if not (entry and entry.eligible and entrant_shown in (None, entry.id)):
            raise Refused(_("You are not in this tournament."))
        stored = Entrant.objects.filter(pk=entry.id)
        if entry.id in snapshot.ever_seated or snapshot.totals[entry.id].tournaments:
            stored.update(withdrawn=True)
        else:
            stored.delete()
        if heat := snapshot.table_of(entry):
            heats.unseat(heat.room, entry.id)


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
    # Whoever held the entry then. A deleted player's seats have no name, and get none.
    seats = Participant.objects.exclude(entered_as="")
    for match, seat in ((it.match, it.seated.index(entry.id)) for it in own if it.match):
        seats.filter(match__public_id=match, seat=seat).update(entered_as=name)


def remove(snapshot: TournamentSnapshot, entry: Entry) -> None:
    Entrant.objects.filter(pk=entry.id).update(removed=True)
    if heat := snapshot.table_of(entry):
        heats.unseat(heat.room, entry.id)


def readmit(snapshot: TournamentSnapshot, entry: Entry) -> None:
    if entry.removed:
        _make_room(snapshot)
    Entrant.objects.filter(pk=entry.id).update(removed=False)


def _absentee(snapshot: TournamentSnapshot) -> int | None:
    """Someone who was carried over from the tournament before, and has not turned up."""
    absent = snapshot.yet_to_come.intersection(snapshot.eligible)
    return max(absent - attendance.present(snapshot), default=None) if absent else None


def _make_room(snapshot: TournamentSnapshot) -> None:
    """In a full tournament, an absentee gives way to someone who is here."""
    if len(snapshot.eligible) < limits.MOST_ENTRANTS:
        return
    if (absentee := _absentee(snapshot)) is None:
        raise Refused(_full())
    Entrant.objects.filter(pk=absentee).update(withdrawn=True)


def _full() -> str:
    return ngettext(
        "This tournament is full: it takes %(count)d person.",
        "This tournament is full: it takes %(count)d people.",
        limits.MOST_ENTRANTS,
    ) % {"count": limits.MOST_ENTRANTS}
