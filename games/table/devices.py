"""Locals, who play on another person's device, and help for a child who cannot read."""

from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table import score, seating
from games.table.state import AnySomeone, Moment, Person, Seat, Table


def add_local(table: Table, by: Seat, person: Person, moment: Moment) -> Table:
    local = person.but(keeper=by.holder)
    seat = Seat(moment.new_id(), person=local, sockets=by.sockets, newcomer=True)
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


def with_keeper_changed(who: AnySomeone, old: int | None, new: int | None) -> AnySomeone:
    """A local of the player `old` becomes one of `new`. Anyone else stays as they are."""
    local = who.person if who.keeper == old else None
    return who.but(person=local.but(keeper=new)) if local else who


def set_picture_help(table: Table, seat: Seat, *, on: bool) -> Table:
    if on and not table.kind.by_invitation:
        raise Refusal(
            Code.NOT_ALLOWED,
            Message("Picture help stops the clock, so it is only for private tables."),
        )
    return table.with_seat(seat.but(picture_help=on))
