"""Sitting down and getting up."""

from collections import Counter

from games.engine.bots.characters import CAST, Level
from games.engine.messages import Message, Plural
from games.engine.refusal import Code, Refusal
from games.table.events import Knocked, Transition
from games.table.state import Bot, Moment, Person, Seat, Table

USUAL_SEATS = 4
MOST_BARRED = 100


def reason_not_to_seat(table: Table, player: int | None, *, account: bool) -> Refusal | None:
    """Why this visitor could not sit down now, if they could not."""
    if player in table.barred:
        return Refusal(Code.BARRED, Message("The host has removed you from this table."))
    if not table.kind.hosted:
        return Refusal(Code.NOT_ALLOWED, Message("The seats here are reserved. You can watch."))
    if table.options.accounts_only and not account:
        return Refusal(
            Code.ACCOUNTS_ONLY, Message("This table is for accounts only. Sign in to join it.")
        )
    if table.under_way:
        return Refusal(
            Code.UNDER_WAY, Message("A match is under way. Watch it, and join the next one.")
        )
    return _full(table)


def join(table: Table, person: Person, moment: Moment, *, from_list: bool = False) -> Table:
    """`from_list` says that the person found the table in the public list, and was not invited."""
    if table.seat_of(person.player):
        return table
    kind = table.kind.admit(from_list=from_list)
    if refusal := reason_not_to_seat(table, person.player, account=person.account):
        raise refusal
    seat = Seat(moment.new_id(), person=person, offline_since=moment.now)
    return table.but(kind=kind, seats=(*table.occupied, seat))


def knock(table: Table, person: Person) -> Transition:
    """Tell the table that someone who found it full would like a seat."""
    heard = table.kind.takes_knocks
    return Transition(table, (Knocked(person, masked=table.kind.masked),) if heard else ())


def add_bot(table: Table, level: Level | None, moment: Moment, *, slug: str | None = None) -> Table:
    """Of the bots that fit `level` and `slug`, seat one that the table has least of."""
    if refusal := _full(table):
        raise refusal
    copies = Counter(seat.bot.slug for seat in table.seats if seat.bot)
    cast = [each for each in CAST if level in (None, each.level) and slug in (None, each.slug)]
    if not cast:
        raise Refusal(Code.BAD_OPTION, Message("There is no such bot to add."))
    moment.chance.shuffle(cast)
    character = min(cast, key=lambda each: (copies[each.slug], each.level != "novice"))
    return table.but(seats=(*table.occupied, Seat(moment.new_id(), bot=Bot(character.slug))))


def fill_with_bots(table: Table, level: Level | None, moment: Moment) -> Table:
    while len(table.occupied) < USUAL_SEATS:
        table = add_bot(table, level, moment)
    return table


def remove(table: Table, seat_id: str, *, by: Seat) -> Table:
    seat = table.seat(seat_id)
    if seat is None:
        raise Refusal(Code.NO_SUCH_SEAT, Message("That seat is already free."))
    if seat.id == by.id:
        raise Refusal(Code.NOT_ALLOWED, Message("To give up your own seat, leave the table."))
    if seat.id == table.owner:
        raise Refusal(
            Code.NOT_ALLOWED, Message("You are standing in for the host, and cannot remove them.")
        )
    if seat.player is not None and not seat.left:
        table = table.but(barred=(*table.barred, seat.player)[-MOST_BARRED:])
    return vacate(table, seat)


def leave(table: Table, number: int) -> Table:
    if (play := table.under_way) and play.match.hands[number]:
        raise Refusal(
            Code.HOLDING_CARDS, Message("You still have cards. Play on, or forfeit the match.")
        )
    return vacate(table, table.seats[number])


def vacate(table: Table, seat: Seat) -> Table:
    """Free a seat. During a match it keeps its number, and the clock plays any cards it has."""
    if table.under_way:
        return table.with_seat(seat.but(left=True, away=True, sockets=()))
    return table.but(seats=tuple(other for other in table.occupied if other.id != seat.id))


def _full(table: Table) -> Refusal | None:
    if not table.full:
        return None
    full = Plural(
        "This table is full: %(rules)s seats %(count)d.",
        "This table is full: %(rules)s seats %(count)d.",
        rules=table.rules.name,
        count=table.rules.max_seats,
    )
    return Refusal(Code.FULL, full)
