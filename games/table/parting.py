"""Two people who must not share a table among strangers."""

from collections.abc import Collection

from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table.seating import vacate
from games.table.state import Seat, Table


def strangers_at(table: Table) -> dict[int, Seat]:
    """By player, whoever sits or waits here, if it has ever been open to anyone."""
    present = table.people + table.waiting if table.kind.masked else ()
    return {seat.player: seat for seat in present if seat.player is not None}


def require_clear_of(table: Table, player: int, avoided: Collection[int]) -> None:
    """Raises Refusal, which gives no reason, so that nobody learns of a report."""
    present = strangers_at(table)
    if player not in present and not present.keys().isdisjoint(avoided):
        raise Refusal(Code.STALE, Message("That table has no seat for you. Choose another."))


def part(table: Table, player: int, avoided: Collection[int]) -> Table:
    """The player goes, unless they are the host or the other is only in the queue.

    So a report takes nobody's seat that its sender could not have taken anyway.
    """
    for other in avoided:
        present = strangers_at(table)
        if (own := present.get(player)) and (theirs := present.get(other)):
            going = theirs if own.id == table.owner or theirs in table.waiting else own
            in_play = table.under_way and going in table.seats
            table = table.with_seat(going.but(parting=True)) if in_play else vacate(table, going)
    return table
