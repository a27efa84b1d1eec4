"""How long the seat that everyone is waiting for has left."""

from collections.abc import Iterable

from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table import bot_timing
from games.table.pace import pace_of
from games.table.state import NO_CLOCK, Clock, Moment, Play, Seat, Table

LONGEST_PAUSE_MS = 600_000
# A deadline found later than this fell in some outage, if only of its own room.
LATEST_MS = 10_000
# Time for pages to try again, and to be let in.
RECONNECT_MS = 15_000
TIME_TO_MOVE_MS = 5_000
OFFER_CLOCK_AFTER_MS = 60_000

Outage = tuple[int, int]
"""When the site went down, and when it came back."""


def restarted(clock: Clock, now: int) -> Clock:
    """A full clock, still stopped if it was. `set_deadline` sets its deadline."""
    return clock.but(started=now if clock.paused_at is None else clock.paused_at)


def set_deadline(table: Table, moment: Moment) -> Table:
    """Derive the deadline, which moves when its seat goes away or comes back."""
    play = table.under_way
    if play is None:
        return table
    if play.awaited and any(seat.connected for seat in table.people):
        play = play.but(awaited=False, clock=restarted(play.clock, moment.now))
    allowance = _allowance(table, play, moment)
    if allowance is None:
        return with_clock(table, play, play.clock.but(deadline=None))
    # A clock that was not running begins now, however long the seat has been waited for.
    clock = restarted(play.clock, moment.now) if play.clock.deadline is None else play.clock
    return with_clock(table, play, clock.but(deadline=clock.started + allowance))


def pause(table: Table, play: Play, now: int) -> Table:
    if table.options.turn_seconds == NO_CLOCK:
        raise Refusal(Code.NOT_ALLOWED, Message("This table has no clock to pause."))
    if play.clock.paused_at is not None:
        raise Refusal(Code.STALE, Message("The clock is already paused."))
    return with_clock(table, play, play.clock.but(paused_at=now))


def resume(table: Table, play: Play, now: int) -> Table:
    clock = play.clock
    if clock.paused_at is None:
        raise Refusal(Code.STALE, Message("The clock is already running."))
    started = clock.started + now - clock.paused_at
    return with_clock(table, play, clock.but(started=started, paused_at=None))


def offered_at(table: Table, play: Play, number: int) -> int | None:
    """When this seat may start a clock, at a table that is waiting for someone else with none.

    That is the host's choice, unless it is the host who has walked away.
    """
    if play.clock.deadline is not None or table.kind.reserved or table.slow or table.host is None:
        return None
    own, awaited = table.seats[number].holder, table.seats[play.match.actor].holder
    may = own != awaited and table.host.holder in (own, awaited)
    return play.clock.started + OFFER_CLOCK_AFTER_MS if may else None


def start(table: Table, play: Play, number: int, moment: Moment) -> Table:
    if table.options.turn_seconds != NO_CLOCK and play.clock.deadline is not None:
        raise Refusal(Code.STALE, Message("The clock is already running."))
    from_when = offered_at(table, play, number)
    if from_when is None or moment.now < from_when:
        raise Refusal(
            Code.NOT_ALLOWED,
            Message("The host can start a clock once someone has kept the table waiting a minute."),
        )
    turn_seconds = table.options.turn_seconds or moment.default_turn_seconds
    table = table.but(options=table.options.but(turn_seconds=turn_seconds))
    return with_clock(table, play.but(all_timed=True), restarted(play.clock, moment.now))


def due_at(clock: Clock) -> int | None:
    return clock.deadline if clock.paused_at is None else clock.paused_at + LONGEST_PAUSE_MS


def fell_in_outage(started: int, deadline: int, seat: Seat, now: int, up_since: int) -> bool:
    """For a seat that is offline, or only just back, it lasts as long as pages need to return."""
    was_back = seat.connected and seat.connected_at + TIME_TO_MOVE_MS <= deadline
    over_at = up_since if was_back else up_since + RECONNECT_MS
    in_outage = started < up_since and deadline <= over_at
    return in_outage or now - deadline > LATEST_MS


def with_outages_made_up(clock: Clock, outages: Iterable[Outage], now: int) -> Clock:
    """Give back the time for which the site was down while this clock ran."""
    since = max(clock.started, clock.made_up_to)
    lost = sum(max(0, min(back, now) - max(down, since)) for down, back in outages)
    return clock.but(started=clock.started + lost, made_up_to=now) if lost else clock


def with_clock(table: Table, play: Play, clock: Clock) -> Table:
    return table.but(play=play.but(clock=clock))


def _allowance(table: Table, play: Play, moment: Moment) -> int | None:
    seat = table.seats[play.match.actor]
    if seat.bot:
        return bot_timing.thinking_ms(table, play, moment)
    if table.kind.by_invitation and not play.all_timed and _shares_with_a_child(table, seat):
        return None
    return pace_of(table).step_ms(table.options.turn_seconds, play.match.step, seat)


def _shares_with_a_child(table: Table, seat: Seat) -> bool:
    """A child who is looking for pairs keeps the device from everyone else on it."""
    return not seat.left and any(each.picture_help for each in table.device_of(seat))
