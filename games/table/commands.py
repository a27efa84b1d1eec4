"""Judges each frame: who may send it, when, and what it does to the table."""

from collections.abc import Callable
from typing import Any, assert_never, get_args

import msgspec

from games.engine.deal import require_seats
from games.engine.match import MatchState
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table import clock, frames, options, seating, waiting
from games.table.events import ActionResult, Pointed, Reacted, Transition
from games.table.play import deal, moved, skip
from games.table.presence import marked_present
from games.table.state import Moment, Play, Table


def apply(socket: str, command: frames.Command, table: Table, moment: Moment) -> ActionResult:
    return _HANDLERS[type(command)](table, _seat_number(table, socket), command, moment)


def gesture(socket: str, frame: frames.Point | frames.React, table: Table) -> Pointed | Reacted:
    """These change nothing, so they need no transition and never reach the database."""
    number = _seat_number(table, socket)
    if isinstance(frame, frames.React):
        return Reacted(number, frame.emote)
    match = _under_way(table).match
    match.require_drawable(number, frame.index)
    return Pointed(number, frame.index, match.move)


def _arrange(
    table: Table, number: int, command: frames.HostCommand, moment: Moment
) -> ActionResult:
    _require_hosted(table)
    _require_host(table, number)
    _require_between_matches(table)
    match command:
        case frames.AddBot():
            return seating.add_bot(table, command.level, moment, slug=command.bot)
        case frames.Remove():
            return seating.remove(table, command.id, by=table.seats[number])
        case frames.Readmit():
            return table.but(barred=())
        case frames.Configure():
            return _configure(table, command, moment)
        case frames.Start():
            # Before the bots sit down, which renumbers the seats.
            table = table.with_seat(marked_present(table.seats[number]))
            table = seating.fill_with_bots(table, None, moment) if command.fill else table
            return deal(table, moment)
        case _:
            assert_never(command)


def _configure(table: Table, command: frames.Configure, moment: Moment) -> Table:
    fields = msgspec.structs.asdict(command)
    given = {name: value for name, value in fields.items() if value is not msgspec.UNSET}
    listed = given.pop("public", table.kind.listed)
    return options.configure(table, table.options.but(**given), listed=listed, moment=moment)


def _pause(table: Table, number: int, command: frames.Pause, moment: Moment) -> Table:
    _require_host(table, number)
    return clock.pause(table, _under_way(table), moment.now)


def _resume(table: Table, number: int, command: frames.Resume, moment: Moment) -> Table:
    return clock.resume(table, _under_way(table), moment.now)


def _start_clock(table: Table, number: int, command: frames.StartClock, moment: Moment) -> Table:
    _require_hosted(table)
    return clock.start(table, _under_way(table), number, moment)


def _back(table: Table, number: int, command: frames.Back, moment: Moment) -> Table:
    return table.with_seat(marked_present(table.seats[number]))


def _draw(table: Table, number: int, command: frames.Draw, moment: Moment) -> Transition:
    play = _under_way(table, command.match, command.move)
    return _move(table, number, play, play.match.draw(number, command.index), moment)


def _offer(table: Table, number: int, command: frames.Offer, moment: Moment) -> Transition:
    play = _under_way(table, command.match, command.move)
    match = play.match.make_offer(number, command.order, command.raised)
    if command.auto:
        # The page offered for them as time ran out, which is no sign that anyone is there.
        return moved(table, play, match, moment)
    return _move(table, number, play, match, moment)


def _forfeit(table: Table, number: int, command: frames.Forfeit, moment: Moment) -> Transition:
    play = _under_way(table, command.match)
    return _move(table, number, play, play.match.forfeit(number), moment)


def _skip(table: Table, number: int, command: frames.Skip, moment: Moment) -> Transition:
    return skip(table, _under_way(table, command.match), moment)


def _leave(table: Table, number: int, command: frames.Leave, moment: Moment) -> Table:
    _require_hosted(table)
    return seating.leave(table, number)


def _rematch(table: Table, number: int, command: frames.Rematch, moment: Moment) -> ActionResult:
    if table.play is None:
        raise Refusal(
            Code.NOT_PLAYING, Message("There has been no match yet. The host starts the first.")
        )
    if command.match not in (None, table.play.id):
        raise _stale()
    _require_between_matches(table)
    if (duel := table.kind.duel) and duel.score.outcome:
        raise Refusal(Code.NOT_ALLOWED, Message("This duel is over."))
    require_seats(table.rules, len(table.occupied))
    table = table.with_seat(table.seats[number].but(voted=True))
    return deal(table, moment) if waiting.everyone_has_voted(table) else table


def _move(table: Table, number: int, play: Play, match: MatchState, moment: Moment) -> Transition:
    return moved(table.with_seat(marked_present(table.seats[number])), play, match, moment)


def _seat_number(table: Table, socket: str) -> int:
    number = table.number_at(socket)
    if number is None:
        raise Refusal(Code.NOT_SEATED, Message("You are watching. Take a seat to play."))
    return number


def _require_hosted(table: Table) -> None:
    if not table.kind.hosted:
        raise Refusal(Code.NOT_ALLOWED, Message("The seats and options here cannot be changed."))


def _require_host(table: Table, number: int) -> None:
    if table.seats[number] is not table.host:
        raise Refusal(Code.NOT_HOST, Message("Only the host can do that."))


def _require_between_matches(table: Table) -> None:
    if table.under_way:
        raise Refusal(Code.UNDER_WAY, Message("That has to wait until the match is over."))


def _under_way(table: Table, match: str | None = None, move: int | None = None) -> Play:
    """The match under way, provided that it is the one, and at the move, that the sender saw."""
    play = table.under_way
    if play is None and (match is None or table.play is None):
        raise Refusal(Code.NOT_PLAYING, Message("No match is under way."))
    if play is None or match not in (None, play.id) or move not in (None, play.match.move):
        raise _stale()
    return play


def _stale() -> Refusal:
    return Refusal(Code.STALE, Message("The table has moved on since then."))


_HANDLERS: dict[type[frames.Command], Callable[[Table, int, Any, Moment], ActionResult]] = {
    **dict.fromkeys(get_args(frames.HostCommand), _arrange),
    frames.Pause: _pause,
    frames.Resume: _resume,
    frames.StartClock: _start_clock,
    frames.Back: _back,
    frames.Draw: _draw,
    frames.Offer: _offer,
    frames.Forfeit: _forfeit,
    frames.Skip: _skip,
    frames.Leave: _leave,
    frames.Rematch: _rematch,
}
