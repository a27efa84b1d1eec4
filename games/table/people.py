"""Changes to who someone is, which reach their seat even in mid-match."""

from games.table.seating import vacate
from games.table.state import NOBODY, Person, Seat, Table


def update(table: Table, player: int, person: Person) -> Table:
    """Wherever the table knows `player`, know `person` instead."""

    def updated(seat: Seat) -> Seat:
        return seat.but(person=person) if seat.player == player else seat

    if table.play and table.play.loser:
        table = table.but(play=table.play.but(loser=updated(table.play.loser)))
    return table.with_each_seat(updated)


def merge(table: Table, guest: int, account: Person) -> Table:
    """Hand a guest's seat to the account that they signed in to. Nobody holds two seats."""
    barred = tuple(account.player or each if each == guest else each for each in table.barred)
    table = table.but(barred=barred)
    guests_seat, accounts_seat = table.seat_of(guest), table.seat_of(account.player)
    if guests_seat and accounts_seat:
        if table.owner == guests_seat.id:
            table = table.but(owner=accounts_seat.id)
        return forget(table, guest)
    # One of the two may have left the match under way, and so still be numbered in it.
    if account.player is not None and {guest, account.player} <= {s.player for s in table.seats}:
        table = update(table, account.player if guests_seat else guest, NOBODY)
    return update(table, guest, account)


def expel(table: Table, player: int) -> Table:
    seat = table.seat_of(player)
    return vacate(table, seat) if seat else table


def forget(table: Table, player: int) -> Table:
    return update(expel(table, player), player, NOBODY)
