"""Sitting down and getting up."""

from collections import Counter

from games.engine.bots.characters import CHARACTERS, Level
from games.engine.refusal import Code, Refusal
from games.table.names import relabel
from games.table.state import Bot, Moment, Person, Seat, Table

USUAL_SEATS = 4
MOST_BARRED = 100


def reason_not_to_seat(table: Table, player: int | None, *, account: bool) -> Refusal | None:
    """Why this visitor could not sit down now, if they could not."""
    if player in table.barred:
        return Refusal(Code.BARRED, "The host has removed you from this table.")
    if table.options.accounts_only and not account:
        return Refusal(Code.ACCOUNTS_ONLY, "This table is for accounts only. Sign in to join it.")
    if table.under_way:
        return Refusal(Code.UNDER_WAY, "A match is under way. Watch it, and join the next one.")
    return _full(table)


def join(table: Table, person: Person, moment: Moment, *, listed: bool = False) -> Table:
    """`listed` says that the person found the table in the public list, and was not invited."""
    if table.seat_of(person.player):
        return table
    if listed and not table.options.public:
        raise Refusal(Code.STALE, "That table is no longer open to everyone. Choose another.")
    if refusal := reason_not_to_seat(table, person.player, account=person.account):
        raise refusal
    seat = Seat(moment.new_id(), person=person, offline_since=moment.now)
    return _seated(table.but(throwaway=False), (*table.occupied, seat))


def add_bot(table: Table, level: Level | None, moment: Moment) -> Table:
    if refusal := _full(table):
        raise refusal
    copies = Counter(seat.bot.slug for seat in table.seats if seat.bot)
    cast = [character for character in CHARACTERS.values() if level in (None, character.level)]
    moment.chance.shuffle(cast)
    character = min(cast, key=lambda each: (copies[each.slug], each.level != "novice"))
    return _seated(table, (*table.occupied, Seat(moment.new_id(), bot=Bot(character.slug))))


def fill_with_bots(table: Table, level: Level | None, moment: Moment) -> Table:
    while len(table.occupied) < USUAL_SEATS:
        table = add_bot(table, level, moment)
    return table


def remove(table: Table, seat_id: str, *, by: Seat) -> Table:
    seat = table.seat(seat_id)
    if seat is None:
        raise Refusal(Code.NO_SUCH_SEAT, "That seat is already free.")
    if seat.id == by.id:
        raise Refusal(Code.NOT_ALLOWED, "To give up your own seat, leave the table.")
    if seat.id == table.owner:
        raise Refusal(Code.NOT_ALLOWED, "You are standing in for the host, and cannot remove them.")
    if seat.player is not None and not seat.left:
        table = table.but(barred=(*table.barred, seat.player)[-MOST_BARRED:])
    return vacate(table, seat)


def leave(table: Table, number: int) -> Table:
    if (play := table.under_way) and play.match.hands[number]:
        raise Refusal(Code.HOLDING_CARDS, "You still have cards. Play on, or forfeit the match.")
    return vacate(table, table.seats[number])


def vacate(table: Table, seat: Seat) -> Table:
    """Free a seat. During a match it keeps its number, and the clock plays any cards it has."""
    if table.under_way:
        return table.with_seat(seat.but(left=True, away=True, sockets=()))
    return _seated(table, tuple(other for other in table.occupied if other.id != seat.id))


def _seated(table: Table, seats: tuple[Seat, ...]) -> Table:
    return relabel(table.but(seats=seats))


def _full(table: Table) -> Refusal | None:
    if not table.full:
        return None
    rules = table.rules
    return Refusal(Code.FULL, f"This table is full: {rules.name.key} seats {rules.max_seats}.")
