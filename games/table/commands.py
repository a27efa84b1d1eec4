"""Judges each frame: who may send it, when, and what it does to the table."""

from collections.abc import Callable
from typing import Any, assert_never, get_args

import msgspec

from games.engine.deal import require_seats
from games.engine.match import MatchState
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table import (
    claims,
    clock,
    devices,
    door,
    duel_play,
    frames,
    guards,
    journal,
    options,
    seating,
    showdown,
)
from games.table.events import ActionResult, Pointed, Reacted, Transition
from games.table.pace import marked_present, pace_of
from games.table.play import deal, hurry, moved, skip
from games.table.state import Moment, Play, Table, Trail


def apply(
    socket: str,
    command: frames.Command,
    table: Table,
    moment: Moment,
    *,
    looking_at: str | None = None,
) -> ActionResult:
    number = table.number_at(socket, looking_at)
    if number is None and isinstance(command, frames.Leave):
        return door.withdraw(table, socket)
    return _HANDLERS[type(command)](table, guards.seated(number), command, moment)


def look(socket: str, frame: frames.Look, table: Table) -> str:
    """The id of the seat to turn to. Only the socket remembers it."""
    guards.seated(table.number_at(socket))
    if frame.seat not in table.numbers_at(socket):
        raise guards.not_yours()
    return table.seats[frame.seat].id


def gesture(
    socket: str, frame: frames.Point | frames.React, table: Table, looking_at: str | None = None
) -> Pointed | Reacted:
    """These need no transition, unless the table keeps them: by turns, or in a duel."""
    number = guards.seated(table.number_at(socket, looking_at))
    if isinstance(frame, frames.React):
        return Reacted(number, frame.emote)
    match = guards.under_way(table).match
    match.require_drawable(number, frame.index)
    return Pointed(number, frame.index, match.move)


def _arrange(
    table: Table, number: int, command: frames.HostCommand, moment: Moment
) -> ActionResult:
    guards.require_changeable(table)
    guards.require_host(table, number)
    guards.require_between_matches(table)
    match command:
        case frames.AddBot():
            return seating.add_bot(table, command.level, moment, slug=command.bot)
        case frames.Reorder():
            return seating.reorder(table, command.order)
        case frames.NameTable():
            return options.name(table, command.name, by=table.seats[number])
        case frames.Readmit():
            return table.but(barred=())
        case frames.Configure():
            return _configure(table, command, moment)
        case frames.Start():
            # Before the bots sit down, which renumbers the seats.
            table = table.with_seat(marked_present(table.seats[number]))
            table = seating.fill_with_bots(table, None, moment) if command.fill else table
            return deal(door.seated_for_start(table, moment.now), moment)
        case _:
            assert_never(command)


def _configure(table: Table, command: frames.Configure, moment: Moment) -> Table:
    fields = msgspec.structs.asdict(command)
    given = {name: value for name, value in fields.items() if value is not msgspec.UNSET}
    listed = given.pop("public", table.kind.listed)
    return options.configure(table, table.options.but(**given), listed=listed, moment=moment)


def _remove(table: Table, number: int, command: frames.Remove, moment: Moment) -> Table:
    guards.require_changeable(table)
    guards.require_host(table, number)
    if command.id not in [seat.id for seat in table.waiting]:
        guards.require_between_matches(table)
    return seating.remove(table, command.id, by=table.seats[number])


def _answer(
    table: Table, number: int, command: frames.Approve | frames.Decline, moment: Moment
) -> Table:
    approved = isinstance(command, frames.Approve)
    return claims.answer(table, command.id, moment, by=table.seats[number], approved=approved)


def _hurry(table: Table, number: int, command: frames.Hurry, moment: Moment) -> Transition:
    # Nobody stands in for a slow table's host, who could otherwise put off a loss for ever.
    if not table.slow:
        guards.require_host(table, number)
    play = guards.under_way(table, command.match, command.move)
    if command.step not in (None, play.match.step):
        raise guards.stale()
    if table.kind.duel and duel_play.is_idle_draw(play.match, number):
        return _move(table, number, play, play.match.hurry(), moment)
    return hurry(table, play, moment)


def _seat_local(table: Table, number: int, command: frames.SeatLocal, moment: Moment) -> Table:
    guards.require_changeable(table)
    guards.require_between_matches(table)
    return devices.add_local(table, table.seats[number], command.person, moment)


def _picture_help(table: Table, number: int, command: frames.PictureHelp, moment: Moment) -> Table:
    seat = guards.on_own_device(table, number, command.id)
    return devices.set_picture_help(table, seat, on=command.on)


def _pause(table: Table, number: int, command: frames.Pause, moment: Moment) -> Table:
    guards.require_host(table, number)
    play = guards.under_way(table)
    if table.slow or not table.kind.by_invitation:
        raise Refusal(Code.NOT_ALLOWED, Message("This table cannot be paused."))
    return clock.pause(table, play, moment.now)


def _resume(table: Table, number: int, command: frames.Resume, moment: Moment) -> Table:
    guards.require_run_by_players(table)
    return clock.resume(table, guards.under_way(table), moment.now)


def _start_clock(table: Table, number: int, command: frames.StartClock, moment: Moment) -> Table:
    guards.require_unreserved(table)
    return clock.start(table, guards.under_way(table), number, moment)


def _back(table: Table, number: int, command: frames.Back, moment: Moment) -> Table:
    return table.with_seat(pace_of(table).after_return(table.seats[number]))


def _draw(
    table: Table, number: int, command: frames.Draw, moment: Moment, trail: Trail = ()
) -> Transition:
    play = guards.under_way(table, command.match, command.move)
    return _move(table, number, play, play.match.draw(number, command.index), moment, trail)


def _draw_after_pointing(
    table: Table, number: int, command: frames.DrawAfterPointing, moment: Moment
) -> Transition:
    return _draw(table, number, command.draw, moment, command.trail)


def _react(table: Table, number: int, command: frames.React, moment: Moment) -> Transition:
    reaction = Reacted(number, command.emote)
    return Transition(journal.with_reaction(table, reaction), (reaction,))


def _point_in_duel(table: Table, number: int, command: frames.Point, moment: Moment) -> Transition:
    duel = table.kind.duel
    assert duel
    if fan := duel.fan_to_accuse:
        return showdown.answer(table, duel, fan, command.index)
    return duel_play.answer(table, duel, number, command.index, moment)


def _offer(table: Table, number: int, command: frames.Offer, moment: Moment) -> Transition:
    play = guards.under_way(table, command.match, command.move)
    match = play.match.make_offer(number, command.order, command.raised)
    if command.auto:
        # The page offered for them, which is no sign that anyone is there.
        return moved(table, play, match, moment)
    return _move(table, number, play, match, moment)


def _forfeit(table: Table, number: int, command: frames.Forfeit, moment: Moment) -> Transition:
    play = guards.under_way(table, command.match)
    return _move(table, number, play, play.match.forfeit(number), moment)


def _skip(table: Table, number: int, command: frames.Skip, moment: Moment) -> Transition:
    return skip(table, guards.under_way(table, command.match), moment)


def _leave(table: Table, number: int, command: frames.Leave, moment: Moment) -> Table:
    guards.require_unreserved(table)
    return seating.leave(table, guards.on_own_device(table, number, command.id))


def _rematch(table: Table, number: int, command: frames.Rematch, moment: Moment) -> Table:
    """Only votes. `between_matches.deal_when_ready` deals."""
    guards.require_run_by_players(table)
    if table.play is None:
        raise Refusal(
            Code.NOT_PLAYING, Message("There has been no match yet. The host starts the first.")
        )
    if command.match not in (None, table.play.id):
        raise guards.stale()
    guards.require_between_matches(table)
    if table.kind.duel:
        showdown.require_next_step(table.kind.duel)
    require_seats(table.rules, len(table.occupied))
    for seat in table.people:
        if seat.holder == table.seats[number].holder or (seat.asked_in and seat.connected):
            table = table.with_seat(journal.caught_up(table, seat).but(voted=True))
    return table


def _move(
    table: Table, number: int, play: Play, match: MatchState, moment: Moment, trail: Trail = ()
) -> Transition:
    seat = journal.caught_up(table, marked_present(table.seats[number]))
    return moved(table.with_seat(seat), play, match, moment, trail=trail)


_HANDLERS: dict[type[frames.Command], Callable[[Table, int, Any, Moment], ActionResult]] = {
    **dict.fromkeys(get_args(frames.HostCommand), _arrange),
    frames.Remove: _remove,
    frames.Approve: _answer,
    frames.Decline: _answer,
    frames.Hurry: _hurry,
    frames.SeatLocal: _seat_local,
    frames.PictureHelp: _picture_help,
    frames.Pause: _pause,
    frames.Resume: _resume,
    frames.StartClock: _start_clock,
    frames.Back: _back,
    frames.Draw: _draw,
    frames.DrawAfterPointing: _draw_after_pointing,
    frames.React: _react,
    frames.Offer: _offer,
    frames.Forfeit: _forfeit,
    frames.Skip: _skip,
    frames.Leave: _leave,
    frames.Rematch: _rematch,
    frames.Point: _point_in_duel,
    frames.Call: showdown.call,
    frames.Accuse: showdown.accuse,
}
