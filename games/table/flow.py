"""What follows by itself from any change to a table, and when the table next needs waking."""

from collections.abc import Callable

from games.table import clock, presence, rewind, waiting
from games.table.state import Moment, Table

Action = Callable[[Table, Moment], Table]


def advance(table: Table, action: Action, moment: Moment) -> Table:
    """Apply `action` and all that follows from it. The version rises if anything changed."""
    after = action(rewind.settle(table, moment.now), moment)
    after = waiting.settle(after, moment)
    after = presence.settle_host(after, moment.now)
    after = clock.settle(after, moment)
    return table if after == table else after.but(version=table.version + 1)


def no_change(table: Table, moment: Moment) -> Table:
    return table


def due_at(table: Table) -> int | None:
    play = table.under_way
    own = [clock.due_at(play.clock)] if play else waiting.due_times(table)
    return min([*own, *presence.due_times(table)], default=None)
