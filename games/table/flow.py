"""What follows by itself from any change to a table, and when the table next needs waking."""

from collections.abc import Callable

from games.table import between_matches, claims, clock, door, presence, rewind, score
from games.table.events import ActionResult, Transition, as_transition
from games.table.state import Moment, Table

Action = Callable[[Table, Moment], ActionResult]


def advance(table: Table, action: Action, moment: Moment) -> Transition:
    """Apply `action` and all that follows from it. The version rises if anything changed."""
    before = score.end_evening(rewind.clamp_future_times(table, moment.now), moment.now)
    after, events = as_transition(action(before, moment))
    after, later_events = between_matches.deal_when_ready(after, moment)
    after = claims.drop_lapsed(door.fill_free_seats(after, moment.now), moment.now)
    after = score.restore_to_returners(after)
    after = presence.choose_host(after, moment.now)
    after = clock.set_deadline(after, moment)
    after = table if after == table else after.but(version=table.version + 1)
    return Transition(after, events + later_events)


def no_change(table: Table, moment: Moment) -> Table:
    return table


def due_at(table: Table) -> int | None:
    play = table.under_way
    own = [clock.due_at(play.clock)] if play else between_matches.due_times(table)
    times = [*own, presence.stand_in_due_at(table)]
    return min((time for time in times if time is not None), default=None)
