"""Entering a tournament, and what becomes of an entry."""

from itertools import count

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import players
from accounts.models import Player
from accounts.names import key_of
from core.wording import isolated
from games.models import Participant
from games.table.state import Seat
from tournaments import limits
from tournaments.errors import NameTaken, Refused
from tournaments.models import Entrant
from tournaments.services import heats, sheets
from tournaments.services.sheets import Entry, Sheet


def reason_not_to_enter(sheet: Sheet, player: int | None) -> str | None:
    """In the active language. None for someone who is already in."""
    tournament = sheet.tournament
    if entry := sheet.entry_of(player):
        return _("The organiser has removed you from this tournament.") if entry.removed else None
    if tournament.phase == "finished":
        return _("This tournament is over.")
    if tournament.phase == "final":
        return _("The final has begun, so it is too late to enter. You can watch.")
    if not (tournament.door_open or tournament.is_organised_by(player)):
        return _("The organiser has closed the door. Ask them to open it, or watch.")
    if len(sheet.eligible) >= limits.MOST_ENTRANTS or len(sheet.entries) >= limits.MOST_ENTRIES:
        return _full()
    return None


def enter(code: str, player: Player, name: str) -> bool:
    """With no name they go by their own. False if they were in already. Raises Refused."""
    with sheets.changing(code) as sheet:
        player = players.admit(player)
        if reason := reason_not_to_enter(sheet, player.pk):
            raise Refused(reason)
        if sheet.entry_of(player.pk):
            return False
        if name:
            _require_free(sheet, name)
        name = name or _numbered_if_taken(sheet, player.own_name)
        Entrant.objects.create(tournament=sheet.tournament, player=player, name=name)
        return True


def rename(sheet: Sheet, entry: Entry, name: str) -> None:
    """At their tables and in their records too: the old one may have been rude."""
    if key_of(name) != key_of(entry.name):
        _require_free(sheet, name)

    def renamed(seat: Seat) -> Seat:
        own = seat.id == heats.seat_id(entry.id) and seat.player is not None
        return seat.but(person=seat.person.but(entered_as=name)) if own and seat.person else seat

    Entrant.objects.filter(pk=entry.id).update(name=name, name_key=key_of(name))
    # The tables go first. One that is ending its match has written the record once it is locked.
    own = [each for each in sheet.sittings if entry.id in each.seated]
    heats.change_each(own, lambda table, _: table.with_everyone(renamed))
    seats = Participant.objects.filter(match__occasion=sheet.tournament.occasion)
    seats.filter(player=entry.player, entered_as=entry.name).update(entered_as=name)


def remove(sheet: Sheet, entry: Entry) -> None:
    Entrant.objects.filter(pk=entry.id).update(removed=True)
    if sitting := sheet.table_of(entry):
        heats.unseat(sitting.room, entry.id)


def readmit(sheet: Sheet, entry: Entry) -> None:
    if entry.removed and len(sheet.eligible) >= limits.MOST_ENTRANTS:
        raise Refused(_full())
    Entrant.objects.filter(pk=entry.id).update(removed=False)


def _full() -> str:
    return ngettext(
        "This tournament is full: it takes %(count)d person.",
        "This tournament is full: it takes %(count)d people.",
        limits.MOST_ENTRANTS,
    ) % {"count": limits.MOST_ENTRANTS}


def _is_taken(sheet: Sheet, name: str) -> bool:
    return sheet.tournament.entrants.filter(name_key=key_of(name)).exclude(name="").exists()


def _require_free(sheet: Sheet, name: str) -> None:
    if _is_taken(sheet, name):
        taken = _(
            "Someone here is already called %(name)s. Add an initial, or choose another name."
        )
        raise NameTaken(taken % {"name": isolated(name)})


def _numbered_if_taken(sheet: Sheet, name: str) -> str:
    candidates = (f"{name} ({copy})" if copy > 1 else name for copy in count(1))
    return next(each for each in candidates if not _is_taken(sheet, each))
