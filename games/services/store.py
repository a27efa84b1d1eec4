"""The one way in which a room is read and written. The database is the only truth."""

from collections.abc import Callable, Collection, Sequence

from accounts.locks import players_fixed
from core import sql
from games import timing
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.models import Room
from games.services import records
from games.services.news import Done, News, Snapshot, announce
from games.table import flow
from games.table.events import Event, Gesture, MatchFinished
from games.table.state import Moment, Table
from games.table.stored import decode, encode


def load(code: str, *, lock: bool = False) -> Snapshot:
    select = "SELECT revision, state FROM games_room WHERE code = %s"
    if not (found := sql.rows(select + sql.row_lock() if lock else select, code)):
        raise Refusal(Code.UNKNOWN_ROOM, Message("There is no table with that code."))
    revision, state = found[0]
    if not state:
        raise expired()
    return Snapshot(code, revision, decode(state))


def lock_all(codes: Collection[str]) -> dict[str, Snapshot]:
    """Those that are open. They are locked in the order of their codes, as rooms always are."""
    select = f"SELECT code, revision, state FROM games_room WHERE code IN {sql.marks(codes)}"
    found = sql.rows(f"{select} ORDER BY code{sql.row_lock()}", *codes)
    return {code: Snapshot(code, revision, decode(it)) for code, revision, it in found if it}


def expired() -> Refusal:
    return Refusal(Code.EXPIRED, Message("This table has expired."))


@players_fixed()
def change(code: str, action: flow.Action) -> Snapshot:
    """Apply `action` to a room and tell everyone in it. Raises Refusal."""
    snapshot, news = commit(code, action)
    announce(news)
    return snapshot


def commit(
    code: str,
    action: flow.Action,
    held: Snapshot | None = None,
    *,
    presence: Callable[[Table, Moment], Table] = flow.no_change,
) -> Done:
    """Apply `action` in the caller's transaction, leaving the caller to announce the news.

    With `held`, the caller's latest snapshot, a move costs one conditional UPDATE and no read.
    Whoever loses a race for the revision reloads, and is judged again. `presence` goes first, and
    does not raise the table's version by itself.
    """
    while True:
        before = held or load(code)
        moment = timing.this_moment()
        try:
            table, events = flow.advance(presence(before.table, moment), action, moment)
        except Refusal:
            if held is None:
                raise
        else:
            gestures = tuple(event for event in events if isinstance(event, Gesture))
            if table != before.table:
                if after := _write(before, table, events, moment):
                    return after, News(code, table.nodes, after, gestures)
            elif held is None:
                return before, News(code, table.nodes if gestures else (), gestures=gestures)
        # Only the stored table can refuse a move or find it idle: the held one may be behind.
        held = None


def reschedule(snapshot: Snapshot, due_at: int | None) -> None:
    due = None if due_at is None else timing.as_datetime(due_at)
    Room.objects.filter(code=snapshot.code, revision=snapshot.revision).update(due_at=due)


def _write(
    before: Snapshot, table: Table, events: Sequence[Event], moment: Moment
) -> Snapshot | None:
    if not _swap(before, table, moment):
        return None
    if table.players != before.table.players:
        Room(code=before.code).players.set(table.players)
    for event in events:
        if isinstance(event, MatchFinished):
            records.write(event.table)
    return Snapshot(before.code, before.revision + 1, table)


def _swap(before: Snapshot, table: Table, moment: Moment) -> bool:
    due_at = flow.due_at(table)
    changed = sql.write(
        "UPDATE games_room"
        " SET revision = revision + 1, state = %s, due_at = %s, waiting = %s,"
        " idle_days = %s, active_at = %s"
        " WHERE code = %s AND revision = %s",
        encode(table),
        None if due_at is None else timing.as_datetime(due_at),
        table.open_to_strangers,
        table.kind.idle_days,
        timing.as_datetime(moment.now),
        before.code,
        before.revision,
    )
    return bool(changed)
