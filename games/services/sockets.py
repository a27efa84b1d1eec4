"""Sockets coming and going. Each is a Connection row, which the table is brought into line with."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from django.db.models import QuerySet

from core import sql
from games.engine.refusal import Refusal
from games.models import Connection
from games.services import store
from games.services.news import Done, News, Snapshot, announce
from games.table import flow
from games.table.events import Transition, as_transition
from games.table.presence import Socket, with_sockets
from games.table.state import Moment, Table

_T = TypeVar("_T")


class Departure(NamedTuple):
    code: str
    socket: str


def open_in(codes: Collection[str]) -> defaultdict[str, list[Socket]]:
    select = "SELECT room_id, id, player_id, node_id FROM games_connection WHERE room_id IN "
    by_room = defaultdict(list)
    for code, *socket in sql.rows(select + sql.marks(codes), *codes):
        by_room[code].append(Socket(*socket))
    return by_room


def depart(leaving: Sequence[Departure]) -> list[Done | Exception]:
    """For each, its room without it."""
    rooms = store.lock_all({each.code for each in leaving})
    Connection.objects.filter(id__in=[each.socket for each in leaving]).delete()
    done = show_presence(rooms.values(), open_in(rooms))
    return [pop_news(done, code) if code in done else store.expired() for code, _ in leaving]


def show_presence(
    locked: Iterable[Snapshot], sockets: Mapping[str, Sequence[Socket]]
) -> dict[str, Done]:
    """Bring these rooms into line with the sockets that each now has."""
    drafts = [_draft(room, sockets[room.code], flow.no_change) for room in locked]
    store.save(drafts)
    return {draft.after.code: draft.done for draft in drafts}


def pop_news(done: dict[str, tuple[_T, News]], code: str) -> tuple[_T, News]:
    """For several sockets of one topic: only the first carries its news, so it is sent once."""
    result, news = done[code]
    done[code] = result, News(code, ())
    return result, news


def commit(locked: Snapshot, action: flow.Action = flow.no_change) -> Done:
    """Apply `action`, and give each seat its player's sockets, whether or not the seat is new.

    The room must be locked, or a socket that closes meanwhile would stay online for good.
    """
    draft = _draft(locked, open_in([locked.code])[locked.code], action)
    store.save([draft])
    return draft.done


def dismiss(sockets: QuerySet[Connection]) -> None:
    """These speak for nobody from now on, and their processes close them.

    It is the one way to end a socket's identity. Call it in `changing_players`.
    """
    if not (found := list(sockets.values_list("id", "node", "room"))):
        return
    ids, nodes, codes = zip(*found, strict=True)
    Connection.objects.filter(id__in=ids).update(player=None, dismissed=True)
    for code in sorted(set(codes)):
        with suppress(Refusal):
            announce(commit(store.load(code, lock=True))[1])
    announce(News("", tuple(set(nodes)), dismissed=ids))


def rooms_of(sockets: QuerySet[Connection]) -> list[str]:
    # Rooms are always locked in the order of their codes, so that two lockers cannot deadlock.
    return sorted(set(sockets.values_list("room", flat=True)))


def _draft(locked: Snapshot, sockets: Sequence[Socket], action: flow.Action) -> store.Draft:
    def observe(table: Table, moment: Moment) -> Table:
        return with_sockets(table, sockets, moment.now)

    def act(table: Table, moment: Moment) -> Transition:
        table, events = as_transition(action(table, moment))
        return Transition(observe(table, moment), events)

    return store.draft(locked, act, observe)
