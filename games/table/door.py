"""Who plays next: the queue at the door, and the seats that sit a match out."""

from functools import partial
from itertools import filterfalse

from more_itertools import unique_everseen

from games.engine.messages import Message, Plural
from games.engine.refusal import Code, Refusal
from games.table import score, seating
from games.table.events import Knocked, Transition
from games.table.pace import pace_of
from games.table.state import Moment, Person, QueuePlace, Seat, Table

MOST_WAITING = 8


def may_queue(table: Table, refusal: Refusal) -> bool:
    """Whether someone who cannot sit down, for this reason, may wait for a seat."""
    return refusal.code is Code.UNDER_WAY or (
        refusal.code is Code.FULL and table.kind.by_invitation
    )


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
    table = fill_free_seats(table, moment.now)
    try:
        return Transition(seating.join(table, person, moment))
    except Refusal as refusal:
        if not may_queue(table, refusal):
            raise
    if not table.place_in_queue(person.player):
        if crowded := reason_not_to_queue(table):
            raise crowded
        place = QueuePlace(moment.new_id(), person, offline_since=moment.now)
        table = table.but(waiting=(*table.waiting, place), kind=table.kind.visited())
    heard = table.kind.by_invitation
    return Transition(table, (Knocked(person, masked=table.kind.masked),) if heard else ())


def withdraw(table: Table, socket: str) -> Table:
    """Give up whatever this socket's player has here short of a seat in the match."""
    own = [s for s in table.resting + table.waiting + table.claims if socket in s.sockets]
    if not own:
        raise Refusal(Code.NOT_SEATED, Message("You are watching. Take a seat to play."))
    for each in own:
        table = seating.vacate(table, each)
    return table


def fill_free_seats(table: Table, now: int) -> Table:
    """Drop lapsed places. Between matches, seat those who rested, and then the queue."""
    if not (table.waiting or table.resting):
        return table
    queue = unique_everseen(table.waiting, key=lambda place: place.player)
    table = table.but(waiting=tuple(place for place in queue if _still_waits(table, place, now)))
    if table.under_way:
        return table
    free = max(0, table.max_seats - len(table.occupied))
    if coming := table.resting + tuple(place.as_seat() for place in table.waiting[:free]):
        staying = tuple(seat for seat in table.seats if not seat.left)
        voting = any(seat.voted for seat in staying)
        eager = tuple(
            seat.but(asked_in=seat.connected, voted=voting and seat.connected) for seat in coming
        )
        table = table.but(seats=staying + eager, resting=(), waiting=table.waiting[free:])
    if all(pace_of(table).is_absent(seat, now) for seat in table.people):
        # Bots usually give way at the deal, but there is nobody to deal.
        return _in_place_of_bots(table, [place for place in table.waiting if place.connected])
    return table


def seated_for_start(table: Table, now: int) -> Table:
    """The table as its host deals it. Raises Refusal.

    Phones lock while people gather, so the first deal leaves out only those who have given up.
    """
    if table.play is None:
        has_given_up = partial(pace_of(table).has_given_up, now=now)
        table = _in_place_of_bots(table, list(filterfalse(has_given_up, table.waiting)))
        table = _with_resting(table, list(filter(has_given_up, table.people)))
    else:
        table = seated_for_rematch(table, now)
    if table.resting and len(table.seats) < table.rules.min_seats:
        raise Refusal(
            Code.TOO_FEW_SEATS, Message("Nobody else is online. Wait for them, or add a bot.")
        )
    return table


def seated_for_rematch(table: Table, now: int) -> Table:
    """The table as a rematch deals it: without those who are offline and have not just voted."""
    table = _in_place_of_bots(table, _expected_in_queue(table, now))
    table = _in_place_of_the_absent(table, now)
    pace = pace_of(table)
    missing = [seat for seat in table.people if not pace.is_expected(seat, now, voted=seat.voted)]
    return _with_resting(table, missing)


def _expected_in_queue(table: Table, now: int) -> list[QueuePlace]:
    return [place for place in table.waiting if pace_of(table).is_expected(place, now)]


def _with_resting(table: Table, resting: list[Seat]) -> Table:
    return table.but(
        seats=tuple(seat for seat in table.occupied if seat not in resting),
        resting=tuple(seat.but(voted=False) for seat in resting),
    )


def _in_place_of_bots(table: Table, queue: list[QueuePlace]) -> Table:
    bots = [seat.id for seat in reversed(table.occupied) if seat.bot]
    return _with_seats_given(table, dict(zip(bots, queue, strict=False)))


def _in_place_of_the_absent(table: Table, now: int) -> Table:
    """Give absent people's seats to the queue, and put those people at its head."""
    absent = [
        seat
        for seat in table.people
        if pace_of(table).is_absent(seat, now)
        and seat.id != table.owner
        and table.device_of(seat) == (seat,)
    ]
    queue = _expected_in_queue(table, now)
    takers = {seat.id: place for seat, place in zip(absent, queue, strict=False)}
    displaced = absent[: len(takers)]
    for seat in displaced:
        table = score.keep_for_leaver(table, seat.but(newcomer=False))
    queued = (
        QueuePlace(seat.id, seat.person, offline_since=seat.offline_since, displaced=True)
        for seat in displaced
    )
    table = _with_seats_given(table, takers)
    return table.but(waiting=(*queued, *table.waiting))


def _with_seats_given(table: Table, takers: dict[str, QueuePlace]) -> Table:
    """`takers` has who takes each seat, by that seat's id."""
    return table.but(
        seats=tuple(takers[it.id].as_seat() if it.id in takers else it for it in table.seats),
        waiting=tuple(place for place in table.waiting if place not in takers.values()),
    )


def _still_waits(table: Table, place: QueuePlace, now: int) -> bool:
    if table.seat_of(place.player) or seating.reason_to_shut_out(table, place):
        return False
    # Someone whose seat was given away was offline already, so has the whole evening to come back.
    evening_goes_on = table.under_way is not None or table.evening_ends_at is not None
    return (evening_goes_on and place.displaced) or not pace_of(table).has_given_up(place, now)
