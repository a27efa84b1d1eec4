"""Sitting down and getting up."""

from collections import Counter
from collections.abc import Sequence

from games.engine.bots.characters import CAST, Level
from games.engine.messages import Message, Plural
from games.engine.refusal import Code, Refusal
from games.table import guards, score
from games.table.state import Attendee, Bot, Moment, Person, Seat, Table

USUAL_SEATS = 4
MOST_BARRED = 100


def reason_not_to_seat(table: Table, player: int | None, *, account: bool) -> Refusal | None:
    """Why this visitor could not sit down now, if they could not."""
    if refusal := reason_unwelcome(table, player, account=account):
        return refusal
    if table.under_way:
        return Refusal(
            Code.UNDER_WAY, Message("A match is under way. Watch it, and join the next one.")
        )
    return _full(table)


def reason_unwelcome(table: Table, player: int | None, *, account: bool) -> Refusal | None:
    if player in table.barred:
        return Refusal(Code.BARRED, Message("The host has removed you from this table."))
    if table.kind.reserved or (table.slow_with_strangers and table.play):
        return Refusal(Code.NOT_ALLOWED, Message("The seats here are reserved. You can watch."))
    if table.options.accounts_only and not account:
        return Refusal(
            Code.ACCOUNTS_ONLY, Message("This table is for accounts only. Sign in to join it.")
        )
    return None


def reason_to_shut_out(table: Table, asker: Attendee) -> Refusal | None:
    """Why someone at the door could not sit down even if there were a seat."""
    return reason_unwelcome(
        table, asker.player, account=bool(asker.person and asker.person.account)
    )


def join(table: Table, person: Person, moment: Moment, *, from_list: bool = False) -> Table:
    """`from_list` says that the person found the table in the public list, and was not invited."""
    if table.seat_of(person.player):
        return table
    kind = table.kind.admit(from_list=from_list)
    if refusal := reason_not_to_seat(table, person.player, account=person.account):
        raise refusal
    seat = Seat(moment.new_id(), person=person, offline_since=moment.now, newcomer=True)
    return table.but(kind=kind, seats=(*table.occupied, seat))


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
    while len(table.occupied) < min(USUAL_SEATS, table.max_seats):
        table = add_bot(table, level, moment)
    return table


def reorder(table: Table, order: Sequence[str]) -> Table:
    seats = {seat.id: seat for seat in table.occupied}
    if sorted(order) != sorted(seats):
        raise guards.stale()
    return table.but(seats=tuple(seats[seat_id] for seat_id in order))


def remove(table: Table, seat_id: str, *, by: Seat) -> Table:
    """From a seat, or from the queue."""
    seat = next((each for each in table.seats + table.waiting if each.id == seat_id), None)
    if seat is None:
        raise Refusal(Code.NO_SUCH_SEAT, Message("That seat is already free."))
    if seat.player == by.holder:
        raise Refusal(Code.NOT_ALLOWED, Message("To give up your own seat, leave the table."))
    if seat.id == table.owner:
        raise Refusal(
            Code.NOT_ALLOWED, Message("You are standing in for the host, and cannot remove them.")
        )
    if seat.player is not None and seat in table.people + table.waiting:
        table = table.but(barred=(*table.barred, seat.player)[-MOST_BARRED:])
    return vacate(table, seat)


def leave(table: Table, seat: Seat) -> Table:
    numbers = [table.number(each.id) for each in _with_locals(table, seat)]
    if (play := table.under_way) and any(play.match.hands[n] for n in numbers if n is not None):
        raise Refusal(
            Code.HOLDING_CARDS, Message("You still have cards. Play on, or forfeit the match.")
        )
    return vacate(table, seat)


def require_closable(table: Table, player: int | None) -> None:
    if not table.is_owned_by(player):
        raise Refusal(Code.NOT_HOST, Message("Only the host can do that."))
    # It would be a way out of losing.
    if any(seat.holder != player for seat in table.people):
        guards.require_between_matches(table)


def vacate(table: Table, leaver: Attendee) -> Table:
    """Free a seat and its locals', a place in the queue or a claim.

    During a match a seat keeps its number, and the clock plays any cards that it has.
    """
    seat = table.seat(leaver.id)
    going = {each.id for each in _with_locals(table, seat)} if seat else set()

    def without(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(each for each in seats if each.id not in going and not each.left)

    def gone(each: Seat) -> Seat:
        return each.but(left=True, away=True, sockets=()) if each.id in going else each

    for each in table.people:
        if each.id in going:
            table = score.keep_for_leaver(table, each)
    return table.but(
        seats=tuple(map(gone, table.seats)) if table.under_way else without(table.seats),
        resting=without(table.resting),
        waiting=tuple(place for place in table.waiting if place.id != leaver.id),
        claims=tuple(claim for claim in table.claims if claim.id != leaver.id),
    )


def _with_locals(table: Table, seat: Seat) -> tuple[Seat, ...]:
    return table.device_of(seat) if seat.player and not seat.left else (seat,)


def _full(table: Table) -> Refusal | None:
    if not table.full:
        return None
    if table.for_two:
        return Refusal(Code.FULL, Message("This table is for two, and both seats are taken."))
    full = Plural(
        "This table is full: %(rules)s seats %(count)d.",
        "This table is full: %(rules)s seats %(count)d.",
        rules=table.rules.name,
        count=table.rules.max_seats,
    )
    return Refusal(Code.FULL, full)
