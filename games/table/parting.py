"""Two people who must not share a table among strangers."""

from collections.abc import Collection

from games.table.seating import vacate
from games.table.state import Attendee, Table


def strangers_at(table: Table) -> dict[int, Attendee]:
    """By player, whoever sits or waits here, if it has ever been open to anyone."""
    present = table.people + table.waiting if table.kind.masked else ()
    return {seat.player: seat for seat in present if seat.player is not None}


def is_closed_to(table: Table, player: int, avoided: Collection[int]) -> bool:
    present = strangers_at(table)
    return player not in present and not present.keys().isdisjoint(avoided)


def part(table: Table, player: int, avoided: Collection[int]) -> Table:
    """The player goes, unless they are the host or the other is only in the queue.

    So a report takes nobody's seat that its sender could not have taken anyway.
    """
    for other in avoided:
        present = strangers_at(table)
        if (own := present.get(player)) and (theirs := present.get(other)):
            going = theirs if own.id == table.owner or theirs in table.waiting else own
            if table.under_way and (number := table.number(going.id)) is not None:
                table = table.with_seat(table.seats[number].but(parting=True))
            else:
                table = vacate(table, going)
    return table
