"""Who can be reported from a page, under the name that the page shows."""

from dataclasses import dataclass
from uuid import UUID

from accounts import made_up_names
from accounts.models import Player
from games.models import Participant, Report
from games.services import records
from games.services.news import Snapshot
from games.table import score
from games.table.state import Person, Someone, Table
from games.wording.names import name_of, names_of


@dataclass(frozen=True, slots=True)
class Sighting:
    """A report's facts, taken when its form is shown. They outlast a rename, or leaving a table."""

    player_id: int
    name: str
    alias: str
    whose: Report.Whose
    place: Report.Place
    room: str = ""
    match: UUID | None = None


@dataclass(frozen=True, slots=True)
class Reportable:
    name: str
    avatar: str
    sighting: Sighting


def account(player: Player, place: Report.Place) -> Reportable:
    name, alias = (player.own_name, "") if player.name_is_fit else ("", player.alias)
    sighting = Sighting(player.pk, name, alias, Report.Whose.OWN, place)
    return Reportable(player.public_name, player.avatar_symbol, sighting)


def at_table(room: Snapshot) -> list[Reportable]:
    """Everyone whom it names, once. A local is answered for by the player whose device it is."""
    table = room.table
    seats = (*table.seats, *table.resting, *table.waiting, *_gone_from(table))
    dealt_in = table.play.seat_ids if table.play else ()
    names = names_of(seats, masked=table.kind.masked)
    found: dict[score.Identity, Reportable] = {}
    for seat, name in zip(seats, names, strict=True):
        if seat.person and seat.holder:
            shown = name_of(seat.person.but(namesake=False), masked=table.kind.masked)
            alias = made_up_names.key_in(shown) or ""
            sighting = Sighting(
                player_id=seat.holder,
                name="" if alias else shown,
                alias=alias,
                whose=_whose(seat.person),
                place=Report.Place.TABLE,
                room=room.code,
                match=UUID(table.play.id) if table.play and seat.id in dealt_in else None,
            )
            found.setdefault(score.identity(seat), Reportable(name, seat.avatar, sighting))
    return list(found.values())


def _gone_from(table: Table) -> list[Someone]:
    """Those who have left since the latest match, or are still in the table's score."""
    play = table.play
    if play is None or table.under_way:
        return []
    rows = Participant.objects.filter(match__public_id=play.id).select_related("player__user")
    recorded = [seat.but(id=play.seat_ids[int(seat.id)]) for seat in records.seats_of(rows)]
    scored = [seat for seat in table.former if seat.losses]
    return [seat for seat in (*recorded, *scored) if not table.seat(seat.id)]


def _whose(person: Person) -> Report.Whose:
    if person.keeper:
        return Report.Whose.LOCAL
    return Report.Whose.ENTRANT if person.entered_as else Report.Whose.OWN
