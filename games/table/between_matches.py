"""Between matches: rematch votes, and a public table's countdown and offline seats."""

from collections.abc import Iterator

from games.table import door
from games.table.events import Transition
from games.table.pace import ABSENT_AFTER_MS, pace_of
from games.table.play import deal
from games.table.seating import vacate
from games.table.state import Moment, Seat, Table

COUNTDOWN_MS = 15_000
OFFER_BOTS_AFTER_MS = 20_000
OPEN_SEAT_MS = 7 * 24 * 3_600_000


def _everyone_has_voted(table: Table) -> bool:
    present = list(filter(pace_of(table).is_present, table.people))
    return bool(present) and all(seat.voted for seat in present)


def _enough_are_present(table: Table, now: int) -> bool:
    return len(door.seated_for_rematch(table, now).seats) >= table.rules.min_seats


def deal_when_ready(table: Table, moment: Moment) -> Transition:
    """Free and fill seats, then deal if it is time, or else note when it will be."""
    if table.under_way:
        return Transition(table)
    for seat, freed_at in _seats_to_free(table):
        if moment.now >= freed_at:
            table = vacate(table, seat)
    table = door.fill_free_seats(table, moment.now)
    if len(table.occupied) < table.rules.min_seats:
        table = table.without_votes()
    starts_at = min(_reasons_to_start(table, moment.now), default=None)
    if starts_at is not None and moment.now >= starts_at:
        return deal(door.seated_for_rematch(table, moment.now), moment)
    alone = table.kind.listed and len(table.people) == 1
    alone_since = (table.alone_since or moment.now) if alone else None
    return Transition(table.but(starts_at=starts_at, alone_since=alone_since))


def due_times(table: Table) -> Iterator[int]:
    if table.starts_at is not None:
        yield table.starts_at
    for _, freed_at in _seats_to_free(table):
        yield freed_at


def _reasons_to_start(table: Table, now: int) -> Iterator[int]:
    if _everyone_has_voted(table):
        undecided = (*(seat for seat in table.people if not seat.voted), *table.waiting)
        deal_at = max([now, *filter(None, map(pace_of(table).vote_awaited_until, undecided))])
        if _enough_are_present(table, deal_at):
            yield deal_at
    if table.for_two and table.full and _has_new_pairing(table):
        yield now
    if table.kind.listed and not table.slow and _enough_are_present(table, now):
        played = table.play.seat_ids if table.play else ()
        connected = [seat for seat in table.people if seat.connected]
        eager = [seat for seat in connected if seat.voted or seat.id not in played]
        if eager and table.full and len(eager) == len(table.people):
            yield now
        elif eager and len({seat.holder for seat in connected}) >= 2:
            yield table.starts_at or now + COUNTDOWN_MS


def _has_new_pairing(table: Table) -> bool:
    played = table.play.seat_ids if table.play else ()
    return bool(table.people) and any(seat.id not in played for seat in table.occupied)


def _seats_to_free(table: Table) -> Iterator[tuple[Seat, int]]:
    yield from ((seat, 0) for seat in table.people if seat.parting)
    if not table.kind.listed:
        return
    if table.slow and table.alone_since and len(table.people) == 1:
        yield table.people[0], table.alone_since + OPEN_SEAT_MS
    finished_at = (table.play and table.play.finished_at) or 0
    for seat in table.people:
        if seat.keeper is None and (absent_at := pace_of(table).absent_at(seat)):
            yield seat, max(absent_at, finished_at + ABSENT_AFTER_MS)
