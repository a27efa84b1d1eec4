"""After the server's clock is set back, a table's times lie in the future, and it would wait."""

from games.table.between_matches import COUNTDOWN_MS
from games.table.state import Table

# Machines' clocks differ a little, and that calls for nothing.
SKEW_MS = 5_000


def clamp_future_times(table: Table, now: int) -> Table:
    """Whatever seems not to have begun yet begins now."""

    def ahead(time: int | None) -> bool:
        return time is not None and time > now + SKEW_MS

    for seat in table.seats:
        if ahead(seat.offline_since):
            table = table.with_seat(seat.but(offline_since=now))
    if ahead(table.alone_since):
        table = table.but(alone_since=now)
    if table.starts_at and ahead(table.starts_at - COUNTDOWN_MS):
        table = table.but(starts_at=None)
    if (play := table.play) is None:
        return table
    if play.match.result:
        return table.but(play=play.but(finished_at=now)) if ahead(play.finished_at) else table
    clock = play.clock
    if not (ahead(clock.started) or ahead(clock.paused_at)):
        return table
    clock = clock.but(started=now, made_up_to=0, paused_at=clock.paused_at and now)
    return table.but(play=play.but(clock=clock, started_at=min(play.started_at, now)))
