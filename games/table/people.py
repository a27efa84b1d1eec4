"""Changes to who someone is, which reach their seat even in mid-match."""

from games.table import score
from games.table.devices import with_keeper_changed
from games.table.seating import vacate
from games.table.state import NOBODY, Person, Someone, Table


def update(table: Table, player: int, person: Person) -> Table:
    """Wherever the table knows `player`, know `person` instead."""

    def updated(who: Someone) -> Someone:
        if who.person is None or who.player != player:
            return who
        return who.but(person=person.but(entered_as=who.person.entered_as))

    return table.with_everyone(updated)


def merge(table: Table, guest: int, account: Person) -> Table:
    """Hand all that a guest has here to the account that they signed in to.

    Nobody holds two seats. If both have one, the guest's is freed, unless it alone is in play.
    """
    kept, freed = table.seat_of(account.player), table.seat_of(guest)
    if kept and freed:
        if kept in table.resting:
            kept, freed = freed, kept
        table = _with_locals_moved(table, freed.player, kept.player)
        table = vacate(table.but(owner=kept.id) if table.owner == freed.id else table, freed)
    table = _with_belongings_moved(table, guest, account.player or guest)
    # A seat that was left is still numbered in its match, where a player may appear only once.
    pair = (guest, account.player)
    copies = [seat for seat in table.seats + table.resting if seat.player in pair]
    for seat in sorted(copies, key=lambda seat: (seat.left, seat.player == guest))[1:]:
        table = table.with_seat(seat.but(person=NOBODY))
    return score.restore_to_returners(update(table, guest, account))


def expel(table: Table, player: int) -> Table:
    for seat in table.people + table.waiting + table.claims:
        if seat.player == player:
            table = vacate(table, seat)
    title = None if table.title and table.title.author == player else table.title
    former = tuple(seat for seat in table.former if seat.holder != player)
    return table.but(title=title, former=former)


def forget(table: Table, player: int) -> Table:
    """Their locals' names go with their own."""
    return expel(table, player).with_everyone(
        lambda seat: seat.but(person=NOBODY) if seat.holder == player else seat
    )


def _with_belongings_moved(table: Table, old: int, new: int) -> Table:
    if table.title and table.title.author == old:
        table = table.but(title=table.title.but(author=new))
    barred = tuple(new if each == old else each for each in table.barred)
    return _with_locals_moved(table, old, new).but(barred=barred)


def _with_locals_moved(table: Table, old: int | None, new: int | None) -> Table:
    return table.with_everyone(lambda seat: with_keeper_changed(seat, old, new))
