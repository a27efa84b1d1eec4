"""Finding tables: one's own, and those open to anyone."""

from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings

from accounts.locks import players_fixed
from accounts.models import Player
from core.locks import lock
from games import limits
from games.engine.refusal import Code, Refusal
from games.engine.rulesets import RuleSet
from games.models import Room
from games.services import rooms, store
from games.services.news import Snapshot
from games.table.kinds import Public
from games.table.presence import ARRIVING_MS
from games.table.state import Options, Table
from games.timing import now_ms
from games.wording.names import names_at

MOST_LISTED = 8
MOST_CONSIDERED = 200
_SEEKERS = 2


@dataclass(frozen=True)
class TableSummary:
    code: str
    rules: RuleSet
    bluff: bool
    accounts_only: bool
    playing: bool
    host_name: str
    names: list[str]
    avatars: list[str]
    seated: int
    max_seats: int
    your_turn: bool


def look_up(code: str, player: Player | None, address: str) -> Snapshot:
    """The room with a code that a visitor gave. Raises Refusal, or LimitReached for a guesser."""
    try:
        room = store.load(code)
    except Refusal as refusal:
        if refusal.code is Code.UNKNOWN_ROOM:
            limits.WRONG_CODES.spend(address)
        raise
    # Right guesses must be refused too, or the limit would hide nothing. A seat is no guess.
    if not (player and room.table.seat_of(player.pk)):
        limits.WRONG_CODES.check(address)
    return room


def summarise(code: str, table: Table, player: Player | None) -> TableSummary:
    play, names = table.under_way, names_at(table)
    own_seat = table.seat_of(player.pk if player else None)
    return TableSummary(
        code=code,
        rules=table.rules,
        bluff=table.options.bluff,
        accounts_only=table.options.accounts_only,
        playing=play is not None,
        host_name=names[table.host.id] if table.host else "",
        names=[names[seat.id] for seat in table.occupied],
        avatars=table.avatars,
        seated=len(table.occupied),
        max_seats=table.rules.max_seats,
        your_turn=play is not None and table.seats[play.match.actor] is own_seat,
    )


def tables_of(player: Player | None) -> list[TableSummary]:
    if player is None:
        return []
    seated = (room for room in player.rooms.order_by("-active_at") if room.table.seat_of(player.pk))
    # The app that manages a table shows the way back to it.
    own = (room for room in seated if room.table.kind.hosted)
    return [summarise(room.code, room.table, player) for room in own]


def open_tables(player: Player | None) -> list[TableSummary]:
    listed = [
        room
        for room in _waiting_rooms()
        if room.table.host
        and room.table.host.connected
        and not (player and (room.table.seat_of(player.pk) or player.pk in room.table.barred))
    ]
    return [summarise(room.code, room.table, player) for room in listed[:MOST_LISTED]]


@players_fixed()
def find_table(player: Player, *, bluff: bool, accounts_only: bool) -> str:
    """Seat the player at the fullest table that suits, or at a new one. Returns its code."""
    # One seeker at a time, or two who came together would each wait alone at a new table.
    lock(_SEEKERS)
    for room in _waiting_rooms():
        table = room.table
        if (table.options.bluff, table.options.accounts_only) != (bluff, accounts_only):
            continue
        if _host_is_there(table):
            with suppress(Refusal):
                return rooms.join(room.code, player, from_list=True).code
    options = Options(settings.OLDMAID_TURN_SECONDS, bluff=bluff, accounts_only=accounts_only)
    return rooms.open_room(player, options, Public()).code


def _waiting_rooms() -> list[Room]:
    """The fullest first, and of those the one that has been open longest."""
    waiting = Room.objects.filter(waiting=True).order_by("created_at")[:MOST_CONSIDERED]
    return sorted(waiting, key=lambda room: -len(room.table.people))


def _host_is_there(table: Table) -> bool:
    host = table.host
    return host is not None and now_ms() < (host.offline_since or now_ms()) + ARRIVING_MS
