"""Who plays next: the queue at the door, and the seats that sit a match out."""

from more_itertools import unique_everseen

from games.engine.messages import Message, Plural
from games.engine.refusal import Code, Refusal
from games.table import score, seating
from games.table.events import Knocked, Transition
from games.table.presence import gave_up, is_absent, is_expected
from games.table.state import Moment, Person, Seat, Table

MOST_WAITING = 8


def may_queue(table: Table, refusal: Refusal) -> bool:
    """Whether someone who cannot sit down, for this reason, may wait for a seat."""
    return refusal.code is Code.UNDER_WAY or (refusal.code is Code.FULL and table.kind.takes_knocks)


def reason_not_to_queue(table: Table) -> Refusal | None:
    if len(table.waiting) < MOST_WAITING:
        return None
    crowded = Plural(
        "%(count)d person is waiting already, and the queue holds no more.",
        "%(count)d people are waiting already, and the queue holds no more.",
        count=MOST_WAITING,
    )
    return Refusal(Code.FULL, crowded)


def ask(table: Table, person: Person, moment: Moment) -> Transition:
    """Take a seat, or else a place in the queue. Whoever has either keeps it."""
    table = settle(table, moment.now)
    try:
        return Transition(seating.join(table, person, moment))
    except Refusal as refusal:
        if not may_queue(table, refusal):
            raise
    if not table.place_in_queue(person.player):
        if crowded := reason_not_to_queue(table):
            raise crowded
        caller = Seat(moment.new_id(), person=person, offline_since=moment.now, passing=True)
        table = table.but(waiting=(*table.waiting, caller), kind=table.kind.visited())
    heard = table.kind.takes_knocks
    return Transition(table, (Knocked(person, masked=table.kind.masked),) if heard else ())


def withdraw(table: Table, socket: str) -> Table:
    """Give up whatever this socket's player has here short of a seat in the match."""
    own = [s for s in table.resting + table.waiting + table.claims if socket in s.sockets]
    if not own:
        raise Refusal(Code.NOT_SEATED, Message("You are watching. Take a seat to play."))
    for seat in own:
        table = seating.vacate(table, seat)
    return table


def settle(table: Table, now: int) -> Table:
    """Between matches, those who rested sit down again, and free seats go to the queue."""
    if not (table.waiting or table.resting):
        return table
    callers = unique_everseen(table.waiting, key=lambda seat: seat.player)
    table = table.but(waiting=tuple(seat for seat in callers if _still_waits(table, seat, now)))
    if table.under_way:
        return table
    free = max(0, table.rules.max_seats - len(table.occupied))
    if coming := table.resting + table.waiting[:free]:
        staying = tuple(seat for seat in table.seats if not seat.left)
        voting = any(seat.voted for seat in staying)
        eager = tuple(
            seat.but(asked_in=seat.connected, voted=voting and seat.connected) for seat in coming
        )
        table = table.but(seats=staying + eager, resting=(), waiting=table.waiting[free:])
    if all(is_absent(seat, now) for seat in table.people):
        # There is nobody to deal, which is when bots would give way.
        return _in_place_of_bots(table, [seat for seat in table.waiting if seat.connected])
    return table


def as_host_deals(table: Table, now: int) -> Table:
    """Raises Refusal. Phones lock while a table gathers, so the first deal is more patient."""
    if table.play is None:
        table = _in_place_of_bots(table, [s for s in table.waiting if not gave_up(s, now)])
        table = _with_resting(table, [seat for seat in table.people if gave_up(seat, now)])
    else:
        table = present_in(table, now)
    if table.resting and len(table.seats) < table.rules.min_seats:
        raise Refusal(
            Code.TOO_FEW_SEATS, Message("Nobody else is online. Wait for them, or add a bot.")
        )
    return table


def present_in(table: Table, now: int) -> Table:
    """The table as a rematch deals it: without those who are offline and have not just voted."""
    table = _in_place_of_bots(table, [seat for seat in table.waiting if is_expected(seat, now)])
    table = _in_place_of_the_absent(table, now)
    return _with_resting(table, [seat for seat in table.people if not is_expected(seat, now)])


def _with_resting(table: Table, resting: list[Seat]) -> Table:
    return table.but(
        seats=tuple(seat for seat in table.occupied if seat not in resting),
        resting=tuple(seat.but(voted=False) for seat in resting),
    )


def _in_place_of_bots(table: Table, callers: list[Seat]) -> Table:
    bots = [seat.id for seat in reversed(table.occupied) if seat.bot]
    return _with_places_given(table, dict(zip(bots, callers, strict=False)))


def _in_place_of_the_absent(table: Table, now: int) -> Table:
    """Give absent people's seats to the queue, and put those people at its head."""
    callers = [seat for seat in table.waiting if is_expected(seat, now)]
    absent = [
        seat
        for seat in table.people
        if is_absent(seat, now) and seat.id != table.owner and table.device_of(seat) == (seat,)
    ]
    places = {seat.id: caller for seat, caller in zip(absent, callers, strict=False)}
    displaced = absent[: len(places)]
    for seat in displaced:
        table = score.put_by(table, seat.but(passing=False))
    queued = (Seat(s.id, person=s.person, offline_since=s.offline_since) for s in displaced)
    table = _with_places_given(table, places)
    return table.but(waiting=(*queued, *table.waiting))


def _with_places_given(table: Table, places: dict[str, Seat]) -> Table:
    """`places` has the caller who takes each seat, by that seat's id."""
    return table.but(
        seats=tuple(places.get(seat.id, seat) for seat in table.seats),
        waiting=tuple(seat for seat in table.waiting if seat not in places.values()),
    )


def _still_waits(table: Table, seat: Seat, now: int) -> bool:
    if table.seat_of(seat.player) or seating.reason_to_shut_out(table, seat):
        return False
    # Someone whose seat was given away was offline already, so has the whole evening to come back.
    evening_goes_on = table.under_way is not None or table.evening_ends_at is not None
    return (evening_goes_on and not seat.passing) or not gave_up(seat, now)
