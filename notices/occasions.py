"""What a change to a table gives cause to tell, and whether that is still so later. No I/O."""

from collections.abc import Iterator

from games.table.state import Seat, Table
from notices.models import Kind

TOGETHER_MS = 10 * 60_000
OF_A_TURN = (Kind.TURN, Kind.REMINDER)


def awaited(table: Table) -> Seat | None:
    """The person whom a match by turns is waiting for."""
    if not (table.by_turns and (play := table.under_way)):
        return None
    seat = table.seats[play.match.actor]
    return seat if seat.holder and not seat.left else None


def turn_at(table: Table) -> tuple[str, str, int | None] | None:
    """What tells one turn from the next. A draw and then an offer are one turn."""
    seat = awaited(table)
    return (table.play.id, seat.id, seat.holder) if seat and table.play else None


def deadline_at(table: Table) -> int | None:
    return table.play.clock.deadline if table.play and table.slow and awaited(table) else None


def news(before: Table, after: Table, now: int) -> dict[Kind, set[int]]:
    """Whom to tell of what, turns apart. Nobody is told what they have just done, or watched."""
    spared = {seat.holder for seat in after.people if _has_just_acted(seat, before)}
    spared |= {seat.holder for seat in before.people if _is_watching(seat, before, now)}
    players = {
        kind: {seat.holder for seat in seats if seat.holder and seat.holder not in spared}
        for kind, seats in _concerned(before, after)
    }
    return {kind: told for kind, told in players.items() if told}


def still_holds(kind: str, version: int, table: Table, player: int) -> bool:
    """Whether to send a notice that was written at that version of the table."""
    if kind in OF_A_TURN:
        seat = awaited(table)
        has_clock = kind == Kind.TURN or deadline_at(table) is not None
        return seat is not None and seat.holder == player and has_clock
    own = [seat for seat in table.people if seat.holder == player]
    if not own or any(seat.caught_up_to > version for seat in own):
        return False
    others = [seat for seat in table.people if seat.holder != player]
    match kind:
        case Kind.SEATED:
            return bool(others)
        case Kind.DEALT:
            return table.under_way is not None
        case Kind.REMATCH:
            return any(seat.voted for seat in others) and not any(seat.voted for seat in own)
    return True


def _concerned(before: Table, after: Table) -> Iterator[tuple[Kind, list[Seat]]]:
    people = list(after.people)
    dealt = after.play is not None and (before.play is None or before.play.id != after.play.id)
    if any(seat.player and not before.seat(seat.id) for seat in people):
        yield Kind.SEATED, [seat for seat in people if dealt or seat == after.host]
    elif dealt:
        # Whoever moves first is told that instead. A host who had not voted has dealt.
        dealer = before.host.id if before.host and not before.host.voted else None
        first = awaited(after)
        yield Kind.DEALT, [it for it in after.seats if it != first and it.id != dealer]
    if after.matches > before.matches and after.play:
        yield Kind.ENDED, [seat for seat in people if seat.id in after.play.seat_ids]
    if _has_votes(after) and not _has_votes(before):
        yield Kind.REMATCH, [seat for seat in people if not seat.voted]


def _has_votes(table: Table) -> bool:
    return any(seat.voted for seat in table.people)


def _has_just_acted(seat: Seat, before: Table) -> bool:
    """They have sat down, moved or voted in this very change."""
    was = before.seat(seat.id)
    if was is None:
        # Someone who is seated from the queue did not do that themselves.
        return before.place_in_queue(seat.player) is None
    # The deal itself catches a newcomer up.
    return seat.caught_up_to > was.caught_up_to and seat.newcomer == was.newcomer


def _is_watching(seat: Seat, table: Table, now: int) -> bool:
    """With no clock, people may well be playing together. An open tab alone does not show that."""
    latest = max(seat.connected_at, table.play.clock.started if table.play else 0)
    return not table.slow and seat.connected and now - latest < TOGETHER_MS
