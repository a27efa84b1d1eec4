"""Who is online, and so who acts as host."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.table.pace import pace_of
from games.table.state import AnyAttendee, Seat, Table


class Socket(NamedTuple):
    id: str
    player: int | None
    node: str


def with_sockets(table: Table, sockets: Sequence[Socket], now: int) -> Table:
    """Bring the table into line with the sockets that are open in its room."""

    def updated(who: AnyAttendee) -> AnyAttendee:
        own = _sorted(socket.id for socket in sockets if socket.player == who.holder)
        if not own:
            return who.but(sockets=(), offline_since=who.offline_since or now)
        connected_at = now if set(own) - set(who.sockets) else who.connected_at
        return who.but(sockets=own, offline_since=None, connected_at=connected_at)

    def seat_updated(seat: Seat) -> Seat:
        if seat.holder is None or seat.left:
            return seat
        after = updated(seat)
        arrived = set(after.sockets) - set(seat.sockets)
        return pace_of(table).after_return(after) if arrived else after

    if table.kind.throwaway and any(not table.seat_of(socket.player) for socket in sockets):
        table = table.but(kind=table.kind.visited())
    return table.with_each_seat(seat_updated).but(
        waiting=tuple(map(updated, table.waiting)),
        claims=tuple(map(updated, table.claims)),
        nodes=_sorted(socket.node for socket in sockets),
    )


def choose_host(table: Table, now: int) -> Table:
    """Pass the role on if its owner has left, and lend it out while they are absent."""
    if not table.kind.run_by_players:
        return table
    owner = table.seat(table.owner)
    if owner and owner.sockets and table.stand_in is None and not table.resting:
        return table
    pace = pace_of(table)
    people = [seat for seat in table.people if seat.keeper is None]
    able = [seat for seat in people if seat not in table.resting and not pace.is_absent(seat, now)]
    deputies = [seat for seat in able if seat.id == table.stand_in]
    deputies += [seat for seat in able if seat.connected]
    if owner is None or owner.left:
        owner = next(iter([*deputies, *people]), None)
    stand_in = deputies[0].id if deputies and owner not in able else None
    return table.but(owner=owner.id if owner else None, stand_in=stand_in)


def stand_in_due_at(table: Table) -> int | None:
    host = table.host
    absent_at = pace_of(table).absent_at(host) if host else None
    return absent_at if absent_at and any(seat.sockets for seat in table.seats) else None


def _sorted(ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(ids)))
