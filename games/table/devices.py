"""Locals, who play on another person's device, and help for a child who cannot read."""

from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table import score, seating
from games.table.state import Moment, Person, Seat, Table


def add_local(table: Table, by: Seat, person: Person, moment: Moment) -> Table:
    local = person.but(keeper=by.holder)
    seat = Seat(moment.new_id(), person=local, sockets=by.sockets, passing=True)
    for other in table.device_of(by):
        if score.identity(other) == score.identity(seat):
            taken = Message("Someone of that name is playing on this device already.")
            raise Refusal(Code.BAD_OPTION, taken)
    if refusal := seating.reason_not_to_seat(table, by.holder, account=False):
        raise refusal
    for earlier in table.former:
        if score.identity(earlier) == score.identity(seat):
            # A child who cannot read knows their seat by its face.
            seat = seat.but(person=earlier.person)
    table = table.but(kind=table.kind.visited(), seats=(*table.occupied, seat))
    return table.with_seat(seat.but(voted=by.voted))


def rekept(seat: Seat, old: int | None, new: int | None) -> Seat:
    """A local of the player `old` becomes one of `new`. Any other seat stays as it is."""
    local = seat.person if seat.keeper == old else None
    return seat.but(person=local.but(keeper=new)) if local else seat


def set_picture_help(table: Table, seat: Seat, *, on: bool) -> Table:
    if on and not table.kind.waits_for_children:
        raise Refusal(
            Code.NOT_ALLOWED,
            Message("Picture help stops the clock, so it is only for private tables."),
        )
    return table.with_seat(seat.but(picture_help=on))
