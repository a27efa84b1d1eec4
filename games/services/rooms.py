"""Opening, joining and closing rooms."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from functools import partial

from django.db.models import DurationField, ExpressionWrapper, F
from django.utils import timezone

from accounts import players
from accounts.locks import players_fixed
from accounts.models import Player
from core.limits import LimitReached
from games import codes, limits
from games.engine.bots.characters import Level
from games.models import Connection, Room
from games.services import avoidance, batches, sockets, store
from games.services.news import News, Snapshot, announce
from games.services.records import person_of
from games.table import claims, door, score, seating
from games.table.events import ActionResult, Transition
from games.table.kinds import Kind, Private
from games.table.play import deal_in_advance, play_out
from games.table.state import Moment, Options, Person, Table
from games.table.stored import encode

# A closed room's row stays for a while, so that its link can say what became of it.
CLOSED_LIFETIME = timedelta(days=180)


class TooManyRooms(LimitReached):
    """Unlike other limits, one that the player can do something about."""


@players_fixed()
def open_room(host: Player, options: Options, kind: Kind | None = None) -> Snapshot:
    person = person_of(players.admit(host))
    new = Table(options, kind or Private())
    try:
        _require_room_to_host(host, new)
    except LimitReached as limit:
        raise TooManyRooms(*limit.args) from None
    return store.change(create(new), lambda table, moment: seating.join(table, person, moment))


def create(table: Table) -> str:
    """Store a room under a code that is free. Returns the code."""
    return _take_a_code(state=encode(table))


def reserve_code() -> str:
    """A code for something other than a room. No room can have it for `CLOSED_LIFETIME`."""
    return _take_a_code(closed_at=timezone.now())


def keep_reserved(reserved: Collection[str], until: datetime) -> None:
    """Have the `CLOSED_LIFETIME` of codes from `reserve_code` begin at `until`."""
    Room.objects.filter(code__in=reserved).update(closed_at=until)


@players_fixed()
def play_bots(host: Player, options: Options, level: Level | None) -> Snapshot:
    """Deal a match against three bots. The player's finished ones make way for it."""

    def fill_and_deal(table: Table, moment: Moment) -> Transition:
        table = seating.fill_with_bots(table.but(kind=Private(throwaway=True)), level, moment)
        return deal_in_advance(table, moment)

    for room in _hosted_by(host):
        if _is_spent_bot_table(room.table):
            close(room.code, only_at=room.revision)
    return store.change(open_room(host, options).code, fill_and_deal)


def join(code: str, player: Player, *, from_list: bool = False) -> Snapshot:
    """Take a seat, or keep the one already held. One who was invited may queue for it instead.

    Raises Refusal, Banned or Gone.
    """
    return _call_at(code, player, partial(seating.join, from_list=True) if from_list else door.ask)


def claim(code: str, player: Player, seat_id: str, *, instead_of: Player | None) -> Snapshot:
    """Ask for an offline guest's seat. Raises Refusal, Banned or Gone.

    `instead_of` is who was playing on that browser until now.
    """
    ask = partial(claims.ask, seat_id, instead_of=instead_of.pk if instead_of else None)
    return _call_at(code, player, ask)


def unlist(code: str, player: Player) -> Snapshot:
    """Take a table that they have left off the player's list. Raises Refusal."""
    return store.change(code, lambda table, _: score.unlist(table, player.pk))


def close_as_host(room: Snapshot, player: Player | None) -> None:
    """Raises Refusal."""
    with players_fixed():
        table = store.load(room.code, lock=True).table
        seating.require_closable(table, player.pk if player else None)
        close(room.code)


@players_fixed()
def close(code: str, *, only_at: int | None = None) -> bool:
    """Close a room for good, with any match under way. `only_at` spares one that has moved on."""
    rooms = Room.objects.filter(code=code, closed_at=None)
    if only_at is not None:
        rooms = rooms.filter(revision=only_at)
    closed = rooms.update(
        state="",
        revision=F("revision") + 1,
        due_at=None,
        waiting=False,
        open_seat=False,
        closed_at=timezone.now(),
    )
    if closed:
        Room(code=code).players.clear()
        nodes = Connection.objects.filter(room=code).values_list("node", flat=True).distinct()
        announce(News(code, tuple(nodes), closed=True))
    return bool(closed)


def expire_idle() -> None:
    now = timezone.now()
    lifetime = ExpressionWrapper(F("idle_days") * timedelta(days=1), DurationField())
    idle = Room.objects.filter(closed_at=None, active_at__lt=now - lifetime)
    for batch in batches.of(list(idle.values_list("code", flat=True))):
        for code, revision in idle.filter(code__in=batch).values_list("code", "revision"):
            _expire(code, revision)
    Room.objects.filter(closed_at__lt=now - CLOSED_LIFETIME).delete()


@players_fixed()
def _expire(code: str, revision: int) -> None:
    """A ranked match is played out first, or walking away would be a way out of losing it."""
    room = Room.objects.select_for_update(no_key=True).filter(code=code, revision=revision).first()
    if room is None:
        return
    table = _if_readable(room)
    if table and table.kind.duel and table.kind.duel.fan_to_accuse and room.players.exists():
        # Only its table has a showdown's fans, so that is kept for as long as its player.
        Room.objects.filter(code=code).update(active_at=timezone.now())
        return
    if table and table.under_way and table.under_way.all_accounts_present:
        store.change(code, play_out)
    close(code)


def _if_readable(room: Room) -> Table | None:
    try:
        return room.table
    except (KeyError, TypeError, ValueError):
        # A room that cannot be read must still expire.
        return None


def _require_room_to_host(host: Player, new: Table) -> None:
    """Open seats have a limit of their own."""
    if new.slow_with_strangers:
        return
    own, other = limits.OPEN_ROOMS, limits.SLOW_ROOMS
    if new.slow:
        own, other = other, own

    def used() -> int:
        tables = [room.table for room in _hosted_by(host) if not room.table.slow_with_strangers]
        # A host may change a table's pace, so any that are over the other limit count here.
        return max(sum(table.slow == new.slow for table in tables), len(tables) - other.most)

    own.require_room(used)


def _take_a_code(**fields: object) -> str:
    created = False
    while not created:
        room, created = Room.objects.get_or_create(code=codes.new_code(), defaults=fields)
    return room.code


@players_fixed()
def _call_at(
    code: str, player: Player, request: Callable[[Table, Person, Moment], ActionResult]
) -> Snapshot:
    person = person_of(players.admit(player))
    room = store.load(code, lock=True)
    avoidance.require_welcome(room.table, player)
    snapshot, news = sockets.commit(room, lambda table, moment: request(table, person, moment))
    announce(news)
    return snapshot


def _hosted_by(player: Player) -> list[Room]:
    return [room for room in player.rooms.order_by("code") if room.table.is_owned_by(player.pk)]


def _is_spent_bot_table(table: Table) -> bool:
    return table.kind.throwaway and table.phase == "finished" and not table.nodes
