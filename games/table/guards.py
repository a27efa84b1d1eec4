"""Who may send a frame, and when. Each raises Refusal, or gives what it has checked."""

from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table.state import Play, Seat, Table


def seated(number: int | None) -> int:
    if number is None:
        raise not_seated()
    return number


def not_seated() -> Refusal:
    return Refusal(Code.NOT_SEATED, Message("You are watching. Take a seat to play."))


def on_own_device(table: Table, number: int, seat_id: str | None) -> Seat:
    """The seat with that id, or with no id the sender's."""
    seat = table.seats[number] if seat_id is None else table.seat(seat_id)
    if seat is None or seat.left:
        raise Refusal(Code.NO_SUCH_SEAT, Message("That seat is already free."))
    if seat.holder != table.seats[number].holder:
        raise not_yours()
    return seat


def require_unreserved(table: Table) -> None:
    if table.kind.reserved:
        raise _fixed()


def require_changeable(table: Table) -> None:
    """Whoever takes an open seat is promised its rules, and one opponent."""
    if table.kind.reserved or table.slow_with_strangers:
        raise _fixed()


def require_run_by_players(table: Table) -> None:
    if not table.kind.run_by_players:
        raise Refusal(Code.NOT_ALLOWED, Message("The players at this table cannot decide that."))


def require_host(table: Table, number: int) -> None:
    """The host's device is the host, whichever of its seats it has turned to."""
    if table.host not in table.device_of(table.seats[number]):
        raise Refusal(Code.NOT_HOST, Message("Only the host can do that."))


def require_between_matches(table: Table) -> None:
    if table.under_way:
        raise Refusal(Code.UNDER_WAY, Message("That has to wait until the match is over."))


def under_way(table: Table, match: str | None = None, move: int | None = None) -> Play:
    """The match under way, provided that it is the one, and at the move, that the sender saw."""
    play = table.under_way
    if play is None and (match is None or table.play is None):
        raise Refusal(Code.NOT_PLAYING, Message("No match is under way."))
    if play is None or match not in (None, play.id) or move not in (None, play.match.move):
        raise stale()
    return play


def stale() -> Refusal:
    return Refusal(Code.STALE, Message("The table has moved on since then."))


def not_yours() -> Refusal:
    return Refusal(Code.NOT_ALLOWED, Message("That seat is not played on this device."))


def _fixed() -> Refusal:
    return Refusal(Code.NOT_ALLOWED, Message("The seats and options here cannot be changed."))
