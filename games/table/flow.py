"""What follows by itself from any change to a table, and when the table next needs waking."""

from collections.abc import Callable

from games.table import claims, clock, door, presence, rewind, score, waiting
from games.table.events import ActionResult, Transition, as_transition
from games.table.state import Moment, Table

Action = Callable[[Table, Moment], ActionResult]


def advance(table: Table, action: Action, moment: Moment) -> Transition:
    """Apply `action` and all that follows from it. The version rises if anything changed."""
    before = score.end_evening(rewind.settle(table, moment.now), moment.now)
    after, events = as_transition(action(before, moment))
    after, later_events = waiting.settle(after, moment)
    after = score.give_back(claims.settle(door.settle(after, moment.now), moment.now))
    after = presence.settle_host(after, moment.now)
    after = clock.settle(after, moment)
    after = table if after == table else after.but(version=table.version + 1)
    return Transition(after, events + later_events)


def no_change(table: Table, moment: Moment) -> Table:
    return table


def due_at(table: Table) -> int | None:
    play = table.under_way
    own = [clock.due_at(play.clock)] if play else waiting.due_times(table)
    times = [*own, *presence.due_times(table)]
    return min((time for time in times if time is not None), default=None)
