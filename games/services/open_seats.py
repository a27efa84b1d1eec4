"""Playing strangers by turns: taking the seat that someone has left open, or leaving one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from django.db.models import QuerySet

from accounts.locks import players_fixed
from accounts.models import Player
from core.locks import lock
from core.prepared import prepared
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.models import Room
from games.services import avoidance, rooms, store
from games.table import guards, seating
from games.table.kinds import Public
from games.table.state import SLOW_TURNS, Moment, Options, Table
from games.wording.sentences import say

OPTIONS = Options(SLOW_TURNS[0], rules="standard", bluff=True, for_two=True)
MOST_TABLES = 5
"""For each player, with strangers. An open seat or a rematch can thus never be one too many."""
# Seats do not pile up, since whoever could take one does so before leaving their own.
MOST_CONSIDERED = 50
_SEEKERS = 3
_AT_LIMIT = Message("You are playing five strangers by turns. Finish one of those matches first.")


@players_fixed()
def seek(player: Player, *, accounts_only: bool = False) -> str:
    """Take the seat that has waited longest, or else leave one. Returns its table's code.

    Raises TooManyRooms.
    """
    # One seeker at a time, or two who came together would each leave a seat.
    lock(_SEEKERS)
    own = _rooms_of(player)
    if _is_at_limit(own):
        raise rooms.TooManyRooms(say(_AT_LIMIT))
    for seat in _seats_for(player, own, accounts_only=accounts_only):
        with suppress(Refusal):
            return _take(seat.code, player, own)
    options = OPTIONS.but(accounts_only=accounts_only)
    if waiting := next((room for room in own if room.table.is_open_seat), None):
        with suppress(Refusal):
            return store.change(waiting.code, partial(_with_options, options)).code
    code = rooms.open_room(player, options, Public()).code
    keep_within_limits(player, keeping=code)
    return code


@players_fixed()
def take_by_link(code: str, player: Player) -> str:
    """Take this open seat. If its owner has gone, seek another. Raises Refusal."""
    lock(_SEEKERS)
    table, own = store.load(code).table, _rooms_of(player)
    if table.seat_of(player.pk):
        return code
    if _is_at_limit(own):
        raise Refusal(Code.NOT_ALLOWED, _AT_LIMIT)
    if not table.people:
        return seek(player, accounts_only=table.options.accounts_only and not player.is_guest)
    if not _opponents_in(own, player).isdisjoint(seat.player for seat in table.people):
        raise avoidance.no_seat()
    return _take(code, player, own)


def waits_for(player: Player | None) -> bool:
    """Whether seeking now would deal them in."""
    if not _any_open_seat():
        return False
    own = _rooms_of(player) if player else []
    return not _is_at_limit(own) and any(_seats_for(player, own, accounts_only=False))


def keep_within_limits(player: Player, *, keeping: str = "") -> None:
    """Give up a second open seat, as after a merge, and tables that are over the limit.

    Finished tables go first, oldest first, and a match under way never does.
    """
    tables = [room for room in _rooms_of(player) if room.table.slow_with_strangers]
    spare_seats = [room for room in tables if room.table.is_open_seat][1:]
    kept = [room for room in tables if room not in spare_seats]
    idle = [room for room in kept if not room.table.under_way and room.code != keeping]
    idle.sort(key=lambda room: (_is_wanted(room.table, player), room.active_at))

    def leave(table: Table, moment: Moment) -> Table:
        seat = table.seat_of(player.pk)
        return seating.vacate(table, seat) if seat and not table.under_way else table

    for room in spare_seats + idle[: max(0, len(kept) - MOST_TABLES)]:
        with suppress(Refusal):
            store.change(room.code, leave)


def _with_options(options: Options, table: Table, moment: Moment) -> Table:
    """Raises Refusal if the seat has lapsed meanwhile."""
    if not table.is_open_seat:
        raise guards.stale()
    return table.but(options=options)


def _take(code: str, player: Player, own: Sequence[Room]) -> str:
    # All at once and in order, so as not to deadlock with a commit of moves.
    locked = store.lock_all([code, *(room.code for room in own)])
    if code not in locked or not locked[code].table.is_open_seat:
        raise avoidance.no_seat()
    rooms.join(code, player, from_list=True)
    keep_within_limits(player, keeping=code)
    return code


def _seats_for(
    player: Player | None, own: Sequence[Room], *, accounts_only: bool
) -> Iterator[Room]:
    """Those that this player may take, the one that has waited longest first."""
    shunned = {player.pk, *_opponents_in(own, player)} if player else set()
    seats = Room.objects.filter(open_seat=True).order_by("created_at")
    seats = seats.exclude(players__in=shunned | avoidance.kept_from(player))
    for room in seats[:MOST_CONSIDERED]:
        owner = room.table.people[0].person
        welcome = not room.table.options.accounts_only or (player and not player.is_guest)
        if welcome and (not accounts_only or (owner and owner.account)):
            yield room


def _rooms_of(player: Player) -> list[Room]:
    """The slow tables at which they sit, oldest first."""
    theirs = player.rooms.order_by("created_at")
    return [room for room in theirs if room.table.slow and room.table.seat_of(player.pk)]


def _is_at_limit(own: Sequence[Room]) -> bool:
    playing = [room for room in own if room.table.slow_with_strangers and room.table.under_way]
    return len(playing) >= MOST_TABLES


def _opponents_in(own: Sequence[Room], player: Player) -> set[int]:
    seats = (seat for room in own if room.table.under_way for seat in room.table.people)
    return {seat.holder for seat in seats if seat.holder} - {player.pk}


def _is_wanted(table: Table, player: Player) -> bool:
    seat = table.seat_of(player.pk)
    return table.is_open_seat or bool(seat and seat.voted)


@prepared
def _any_open_seat() -> QuerySet[Room, str]:
    return Room.objects.filter(open_seat=True).values_list("code", flat=True)[:1]
