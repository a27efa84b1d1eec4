"""Loads a room, applies an action to it, and saves it. The database is the only truth."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from accounts.locks import players_fixed
from core import sql
from games import timing
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.models import Room
from games.services import records
from games.services.news import Done, News, Snapshot, announce
from games.signals import MatchRecorded, ShowdownRecorded, TableChanged, publish, saved_by_turns
from games.table import flow
from games.table.events import Event, Gesture, MatchFinished, ShowdownFinished
from games.table.state import Moment, Table
from games.table.stored import decode, encode

_SWAP = (
    "UPDATE games_room"
    " SET revision = revision + 1, state = %s, due_at = %s, waiting = %s, open_seat = %s,"
    " idle_days = %s, active_at = %s"
    " WHERE code = %s AND revision = %s"
)

Presence = Callable[[Table, Moment], Table]


class Draft(NamedTuple):
    """A change that has been judged, and is not yet saved."""

    before: Snapshot
    after: Snapshot
    """The same as `before`, if there is nothing to save."""
    events: Sequence[Event]
    now: int

    @property
    def news(self) -> News:
        code, nodes = self.after.code, self.after.table.nodes
        gestures = tuple([event for event in self.events if isinstance(event, Gesture)])
        if self.after is self.before:
            return News(code, nodes if gestures else (), gestures=gestures)
        return News(code, nodes, self.after, gestures)

    @property
    def done(self) -> Done:
        return self.after, self.news


def load(code: str, *, lock: bool = False) -> Snapshot:
    select = "SELECT revision, state FROM games_room WHERE code = %s"
    if not (found := sql.rows(select + sql.row_lock() if lock else select, code)):
        raise Refusal(Code.UNKNOWN_ROOM, Message("There is no table with that code."))
    revision, state = found[0]
    if not state:
        raise expired()
    return Snapshot(code, revision, decode(state))


def load_all(codes: Collection[str], *, lock: bool = False) -> dict[str, Snapshot]:
    """Those that are open."""
    found = _rows("code, revision, state", codes, lock=lock)
    return {code: Snapshot(code, revision, decode(it)) for code, revision, it in found if it}


def lock_all(codes: Collection[str]) -> dict[str, Snapshot]:
    return load_all(codes, lock=True)


def lock_if_current(held: Mapping[str, Snapshot]) -> dict[str, Snapshot]:
    """Lock all these rooms. Returns the snapshots that are still what is stored."""
    found = _rows("code, revision", held, lock=True)
    return {code: held[code] for code, revision in found if held[code].revision == revision}


def expired() -> Refusal:
    return Refusal(Code.EXPIRED, Message("This table has expired."))


@players_fixed()
def change(code: str, action: flow.Action) -> Snapshot:
    """Apply `action` to a room and tell everyone in it. Raises Refusal."""
    judged = draft(load(code, lock=True), action)
    save([judged])
    announce(judged.news)
    return judged.after


def draft(before: Snapshot, action: flow.Action, presence: Presence = flow.no_change) -> Draft:
    """Raises Refusal. `presence` goes first, and does not raise the table's version by itself."""
    moment = timing.this_moment()
    table, events = flow.advance(presence(before.table, moment), action, moment)
    after = before if table == before.table else Snapshot(before.code, before.revision + 1, table)
    return Draft(before, after, events, moment.now)


def save(drafts: Iterable[Draft]) -> None:
    """In the transaction that locked their rooms. The caller announces their news."""
    changes = [each for each in drafts if each.after is not each.before]
    if sql.write_each(_SWAP, [_swap_values(each) for each in changes]) < len(changes):
        raise RuntimeError("A room has changed since it was read, so it was not locked.")
    for before, after, events, now in changes:
        if after.table.players != before.table.players:
            Room(code=after.code).players.set(after.table.players)
        for event in events:
            if isinstance(event, MatchFinished):
                records.write(event.table)
                publish(MatchRecorded(after.code, event.table))
            elif isinstance(event, ShowdownFinished):
                publish(ShowdownRecorded(after.code, event.table))
        if after.table.by_turns or before.table.by_turns:
            changed = TableChanged(after.code, before.table, after.table, now)
            saved_by_turns.send(TableChanged, event=changed)


def reschedule(snapshot: Snapshot, due_at: int | None) -> None:
    due = None if due_at is None else timing.as_datetime(due_at)
    Room.objects.filter(code=snapshot.code, revision=snapshot.revision).update(due_at=due)


def _rows(columns: str, codes: Collection[str], *, lock: bool) -> list[tuple[Any, ...]]:
    select = f"SELECT {columns} FROM games_room WHERE code IN {sql.marks(codes)}"
    if lock:
        # Rooms are always locked in the order of their codes, so that two lockers cannot deadlock.
        select += f" ORDER BY {sql.as_python_sorts('code')}{sql.row_lock()}"
    return sql.rows(select, *codes)


def _swap_values(change: Draft) -> tuple[object, ...]:
    table = change.after.table
    due_at = flow.due_at(table)
    return (
        encode(table),
        None if due_at is None else timing.as_datetime(due_at),
        table.open_to_strangers,
        table.is_open_seat,
        table.idle_days,
        timing.as_datetime(change.now),
        change.before.code,
        change.before.revision,
    )
