"""Finding tables: one's own, and those open to anyone."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from accounts.locks import players_fixed
from accounts.models import Player
from core.locks import lock
from core.prepared import prepared
from games import limits
from games.engine.refusal import Code, Refusal
from games.engine.rulesets import RULESETS, RuleSet
from games.models import Room
from games.services import avoidance, open_seats, rooms, store
from games.services.news import Snapshot
from games.table import seating
from games.table.kinds import Public
from games.table.pace import ARRIVING_MS
from games.table.parting import strangers_at
from games.table.state import Moment, Options, Table
from games.timing import as_datetime, now_ms
from games.wording.names import names_at

MOST_LISTED = 8
MOST_CONSIDERED = 200
RANKS_REMEMBERED = 20_000
_SEEKERS = 2
_NOT_THEIR_TURN = 3


class TableSummary(NamedTuple):
    """Plain values, so that a list can draw it as a fragment."""

    code: str
    title: str
    rules_id: str
    bluff: bool
    accounts_only: bool
    playing: bool
    host_name: str
    names: tuple[str, ...]
    avatars: tuple[str, ...]
    seated: int
    max_seats: int
    your_turn: bool
    by_turns: bool
    deadline: datetime | None
    """When a slow turn runs out."""
    hours_left: int | None
    open_seat: bool
    over: bool
    """Its match by turns has ended, and the player has not asked for another."""
    rematch_asked: bool
    """Everyone else has voted for one."""
    opponents: tuple[str, ...]
    opponents_avatars: tuple[str, ...]
    yours_to_close: bool
    left: bool
    """The player has neither a seat nor a place in the queue."""
    here: tuple[str, ...]
    """The other people who are online at it."""

    @property
    def rules(self) -> RuleSet:
        return RULESETS[self.rules_id]


def look_up(code: str, player: Player | None, address: str) -> Snapshot:
    """The room with a code that a visitor gave. Raises Refusal, or LimitReached for a guesser."""
    try:
        room = store.load(code)
    except Refusal as refusal:
        if refusal.code is Code.UNKNOWN_ROOM:
            limits.WRONG_CODES.spend(address)
        raise
    # Right guesses must be refused too, or the limit would hide nothing. One's own is no guess.
    if not (player and room.table.is_on_list_of(player.pk)):
        limits.WRONG_CODES.check(address)
    return room


def summarise(code: str, table: Table, player: Player | None) -> TableSummary:
    play, names = table.under_way, names_at(table)
    pk = player.pk if player else None
    own_seats = [seat for seat in table.people if seat.holder == pk]
    opponents = [seat for seat in table.occupied if seat not in own_seats]
    others = [seat for seat in opponents if seat.person]
    between = table.by_turns and table.phase == "finished"
    undecided = [seat for seat in own_seats if between and not seat.voted]
    due = play.clock.deadline if play and table.slow else None
    deadline = as_datetime(due) if due else None
    return TableSummary(
        code=code,
        title=table.name,
        rules_id=table.rules.id,
        bluff=table.options.bluff,
        accounts_only=table.options.accounts_only,
        playing=play is not None,
        host_name=names[table.host.id] if table.host else "",
        names=tuple(names[seat.id] for seat in table.occupied),
        avatars=tuple(table.avatars),
        seated=len(table.occupied),
        max_seats=table.max_seats,
        your_turn=play is not None and table.seats[play.match.actor] in own_seats,
        by_turns=table.by_turns,
        deadline=deadline,
        hours_left=max(0, (deadline - timezone.now()) // timedelta(hours=1)) if deadline else None,
        open_seat=table.is_open_seat,
        over=bool(undecided),
        rematch_asked=bool(undecided and others and all(seat.voted for seat in others)),
        opponents=tuple(names[seat.id] for seat in opponents),
        opponents_avatars=tuple(seat.avatar for seat in opponents),
        yours_to_close=table.is_owned_by(pk),
        left=not (own_seats or table.place_in_queue(pk)),
        here=tuple(names[seat.id] for seat in others if seat.connected),
    )


def tables_of(player: Player | None) -> list[TableSummary]:
    return summaries(codes_of(player), player)


def codes_of(player: Player | None) -> list[str]:
    turns, others = turns_and_others(player)
    return turns + others


def turns_and_others(player: Player | None) -> tuple[list[str], list[str]]:
    """Where they sit, are waiting to, or have a lasting score. The most urgent first in each."""
    if player is None:
        return [], []
    own = _revisions(player.pk)
    ranks = {code: rank for code, revision in own if (rank := _rank(code, revision, player.pk))}
    codes = sorted(ranks, key=ranks.__getitem__)
    turns = sum(urgency < _NOT_THEIR_TURN for urgency, _ in ranks.values())
    return codes[:turns], codes[turns:]


def summaries(codes: Sequence[str], player: Player | None) -> list[TableSummary]:
    """Without any that has just closed."""
    found = store.load_all(codes) if codes else {}
    return [summarise(code, found[code].table, player) for code in codes if code in found]


def open_tables(player: Player | None, most: int = MOST_LISTED) -> list[TableSummary]:
    waiting = _waiting_rooms()
    avoided = avoidance.kept_from(player) if waiting else set()
    listed = [
        room
        for room in waiting
        if room.table.host
        and room.table.host.connected
        and avoided.isdisjoint(strangers_at(room.table))
        and not (player and (room.table.seat_of(player.pk) or player.pk in room.table.barred))
    ]
    return [summarise(room.code, room.table, player) for room in listed[:most]]


@players_fixed()
def find_table(player: Player, *, bluff: bool, accounts_only: bool) -> str:
    """Seat the player at the fullest table that suits, or at a new one. Returns its code."""
    options = Options(settings.OLDMAID_TURN_SECONDS, bluff=bluff, accounts_only=accounts_only)
    return join_strangers(player, options) or rooms.open_room(player, options, Public()).code


@players_fixed()
def join_strangers(player: Player, like: Options) -> str | None:
    """Seat the player where someone waits for this kind of play, if anyone does.

    That someone may be offline for a moment: if they stay away, their table frees the seat.
    """
    # One seeker at a time, or two who came together would each wait alone at a new table.
    lock(_SEEKERS)
    for room in _waiting_rooms():
        options = room.table.options
        if (options.bluff, options.accounts_only) == (like.bluff, like.accounts_only):
            with suppress(Refusal):
                return rooms.join(room.code, player, from_list=True).code
    return None


@players_fixed()
def join_by_link(room: Snapshot, player: Player, *, from_list: bool) -> str:
    """Returns where they were let in. Raises Refusal.

    A seeker who was offline for too long finds their table emptied, and goes to whoever has
    begun to wait since.
    """
    table = room.table
    if table.slow_with_strangers and table.play is None:
        return open_seats.take_by_link(room.code, player)
    deserted = table.kind.listed and table.version > 0 and not table.people
    elsewhere = join_strangers(player, table.options) if deserted else None
    return elsewhere or rooms.join(room.code, player, from_list=from_list).code


def stop_waiting(code: str, player: Player) -> None:
    """Give up the player's seat at that live public table, if nobody else has come to it."""

    def leave_if_alone(table: Table, moment: Moment) -> Table:
        seat = table.seat_of(player.pk)
        alone = seat and table.open_to_strangers and table.occupied == (seat,)
        return seating.vacate(table, seat) if seat and alone else table

    if player.rooms.filter(code=code).exists():
        with suppress(Refusal):
            store.change(code, leave_if_alone)


def _waiting_rooms() -> list[Room]:
    """Those with the most people online first, and of those the one that has been open longest."""
    return sorted(_waiting(most=MOST_CONSIDERED), key=lambda room: -_expected_at(room.table))


@prepared
def _waiting(*, most: int) -> QuerySet[Room]:
    return Room.objects.filter(waiting=True).order_by("created_at")[:most]


@prepared
def _revisions(player: int) -> QuerySet[Room, tuple[str, int]]:
    own = Room.objects.filter(players=player).order_by("-active_at")
    return own.values_list("code", "revision")


@lru_cache(RANKS_REMEMBERED)
def _rank(code: str, revision: int, player: int) -> tuple[int, float] | None:
    """None if it is not on their list. A table is read again only once it has changed."""
    room = store.load_all([code]).get(code)
    # The app that manages a table shows the way back to it.
    if room is None or room.table.kind.reserved or not room.table.is_on_list_of(player):
        return None
    return _urgency(summarise(code, room.table, Player(pk=player)))


def _urgency(table: TableSummary) -> tuple[int, float]:
    """Live turns, turns that will run out, other turns, invitations to play again, and the rest."""
    if not table.your_turn:
        return _NOT_THEIR_TURN + (not table.rematch_asked), 0
    if table.deadline:
        return 1, table.deadline.timestamp()
    return (2 if table.by_turns else 0), 0


def _expected_at(table: Table) -> int:
    now = now_ms()
    return sum(now < (seat.offline_since or now) + ARRIVING_MS for seat in table.people)
