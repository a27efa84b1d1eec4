"""Between matches: rematch votes, and a public table's countdown and offline seats."""

from collections.abc import Iterator

from games.table import door
from games.table.events import Transition
from games.table.play import deal
from games.table.presence import ABSENT_AFTER_MS, ARRIVING_MS
from games.table.seating import vacate
from games.table.state import Moment, Seat, Table

COUNTDOWN_MS = 15_000
OFFER_BOTS_AFTER_MS = 20_000


def _everyone_has_voted(table: Table) -> bool:
    connected = [seat for seat in table.people if seat.connected]
    return bool(connected) and all(seat.voted for seat in connected)


def _enough_are_present(table: Table, now: int) -> bool:
    return len(door.present_in(table, now).seats) >= table.rules.min_seats


def settle(table: Table, moment: Moment) -> Transition:
    if table.under_way:
        return Transition(table)
    for seat, freed_at in _seats_to_free(table):
        if moment.now >= freed_at:
            table = vacate(table, seat)
    table = door.settle(table, moment.now)
    if len(table.occupied) < table.rules.min_seats:
        table = table.without_votes()
    starts_at = min(_reasons_to_start(table, moment.now), default=None)
    if starts_at is not None and moment.now >= starts_at:
        return deal(door.present_in(table, moment.now), moment)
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
        # Whoever is offline without having voted may only be loading the page.
        given_up_at = [
            seat.offline_since + ARRIVING_MS
            for seat in table.people + table.waiting
            if seat.offline_since is not None and not seat.voted
        ]
        deal_at = max([now, *given_up_at])
        if _enough_are_present(table, deal_at):
            yield deal_at
    if table.kind.deals_by_itself and _enough_are_present(table, now):
        played = table.play.seat_ids if table.play else ()
        connected = [seat for seat in table.people if seat.connected]
        eager = [seat for seat in connected if seat.voted or seat.id not in played]
        if eager and table.full and len(eager) == len(table.people):
            yield now
        elif eager and len({seat.holder for seat in connected}) >= 2:
            yield table.starts_at or now + COUNTDOWN_MS


def _seats_to_free(table: Table) -> Iterator[tuple[Seat, int]]:
    yield from ((seat, 0) for seat in table.people if seat.parting)
    if table.kind.keeps_offline_seats:
        return
    finished_at = (table.play and table.play.finished_at) or 0
    for seat in table.people:
        if seat.offline_since is not None and seat.keeper is None:
            yield seat, max(seat.offline_since, finished_at) + ABSENT_AFTER_MS
