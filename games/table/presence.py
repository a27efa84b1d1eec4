"""Who is online, and so who acts as host."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from games.table.state import Seat, Table

ABSENT_AFTER_MS = 30_000
# Someone who has only just sat down is still loading the page.
ARRIVING_MS = 10_000
RELOAD_MS = 3_000
GIVEN_UP_AFTER_MS = 3_600_000


class Socket(NamedTuple):
    id: str
    player: int | None
    node: str


def with_sockets(table: Table, sockets: Sequence[Socket], now: int) -> Table:
    """Bring the table into line with the sockets that are open in its room."""

    def updated(seat: Seat) -> Seat:
        if seat.holder is None or seat.left:
            return seat
        own = _sorted(socket.id for socket in sockets if socket.player == seat.holder)
        if not own:
            return seat.but(sockets=(), offline_since=seat.offline_since or now)
        if set(own) - set(seat.sockets):
            seat = marked_present(seat).but(connected_at=now)
        return seat.but(sockets=own, offline_since=None)

    if table.kind.throwaway and any(not table.seat_of(socket.player) for socket in sockets):
        table = table.but(kind=table.kind.visited())
    table = table.with_each_seat(updated).with_each_caller(updated)
    return table.but(nodes=_sorted(socket.node for socket in sockets))


def marked_present(seat: Seat) -> Seat:
    return seat.but(away=False, timeouts_in_a_row=0)


def timed_out(seat: Seat) -> Seat:
    timeouts = seat.timeouts_in_a_row + 1
    return seat.but(
        away=seat.away or not seat.connected or timeouts >= 2, timeouts_in_a_row=timeouts
    )


def settle_host(table: Table, now: int) -> Table:
    """Pass the role on if its owner has left, and lend it out while they are absent."""
    if table.kind.directed:
        return table
    owner = table.seat(table.owner)
    if owner and owner.sockets and table.stand_in is None and not table.resting:
        return table
    people = [seat for seat in table.people if seat.keeper is None]
    able = [seat for seat in people if seat not in table.resting and not is_absent(seat, now)]
    deputies = [seat for seat in able if seat.id == table.stand_in]
    deputies += [seat for seat in able if seat.connected]
    if owner is None or owner.left:
        owner = next(iter([*deputies, *people]), None)
    stand_in = deputies[0].id if deputies and owner not in able else None
    return table.but(owner=owner.id if owner else None, stand_in=stand_in)


def due_times(table: Table) -> Iterator[int]:
    host = table.host
    if host and host.offline_since is not None and any(seat.sockets for seat in table.seats):
        yield host.offline_since + ABSENT_AFTER_MS


def is_absent(seat: Seat, now: int) -> bool:
    return seat.offline_since is not None and now >= seat.offline_since + ABSENT_AFTER_MS


def is_expected(seat: Seat, now: int) -> bool:
    """Whether to deal a seat in: it is online, or has just voted, or is loading the page."""
    if seat.offline_since is None:
        return True
    loading_ms = RELOAD_MS if seat.connected_at else ARRIVING_MS
    return now < seat.offline_since + (ABSENT_AFTER_MS if seat.voted else loading_ms)


def gave_up(caller: Seat, now: int) -> bool:
    """Whether someone has been offline for too long to be still waiting to play."""
    return caller.offline_since is not None and now >= caller.offline_since + GIVEN_UP_AFTER_MS


def _sorted(ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(ids)))
