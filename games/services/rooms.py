"""Opening, joining and closing rooms."""

from datetime import timedelta

from django.db.models import DurationField, ExpressionWrapper, F
from django.utils import timezone

from accounts import players
from accounts.locks import players_fixed
from accounts.models import Player
from games import codes, limits
from games.engine.bots.characters import Level
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.models import Connection, Room
from games.services import sockets, store
from games.services.news import News, Snapshot, announce
from games.services.records import person_of
from games.table import seating
from games.table.events import Transition
from games.table.kinds import Kind, Private
from games.table.play import deal_in_advance
from games.table.state import Moment, Options, Person, Table
from games.table.stored import encode

# A closed room's row stays for a while, so that its link can say what became of it.
CLOSED_LIFETIME = timedelta(days=180)


@players_fixed()
def open_room(host: Player, options: Options, kind: Kind | None = None) -> Snapshot:
    person = person_of(players.admit(host))
    limits.OPEN_ROOMS.require_room(lambda: len(_hosted_by(host)))
    code = create(Table(options, kind or Private()))
    return store.change(code, lambda table, moment: seating.join(table, person, moment))


def create(table: Table) -> str:
    """Store a room under a code that is free. Returns the code."""
    created = False
    while not created:
        room, created = Room.objects.get_or_create(
            code=codes.new_code(), defaults={"state": encode(table)}
        )
    return room.code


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
    """Take a seat, or keep the one already held. Raises Refusal, Banned or Gone."""
    with players_fixed():
        person = person_of(players.admit(player))
        room = store.load(code, lock=True)
        try:
            snapshot, news = sockets.commit(
                room, lambda table, moment: seating.join(table, person, moment, from_list=from_list)
            )
        except Refusal as refusal:
            told = _knock(room, person, refusal) if refusal.code is Code.FULL else refusal
        else:
            announce(news)
            return snapshot
    # Raised outside the transaction, whose rollback would silence the knock.
    raise told


@players_fixed()
def close(code: str, *, only_at: int | None = None) -> bool:
    """Close a room for good, with any match under way. `only_at` spares one that has moved on."""
    rooms = Room.objects.filter(code=code, closed_at=None)
    if only_at is not None:
        rooms = rooms.filter(revision=only_at)
    closed = rooms.update(
        state="", revision=F("revision") + 1, due_at=None, waiting=False, closed_at=timezone.now()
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
    for code, revision in list(idle.values_list("code", "revision")):
        close(code, only_at=revision)
    Room.objects.filter(closed_at__lt=now - CLOSED_LIFETIME).delete()


def _knock(room: Snapshot, person: Person, full: Refusal) -> Refusal:
    """Returns what to tell the person who knocked."""
    snapshot, news = store.commit(room.code, lambda table, _: seating.knock(table, person), room)
    announce(news)
    if news.gestures and (host := snapshot.table.host) and host.connected:
        told = Message(
            "%(refusal)s The host knows that you would like a seat.", refusal=full.message
        )
        return Refusal(full.code, told)
    return full


def _hosted_by(player: Player) -> list[Room]:
    return [
        room
        for room in player.rooms.order_by("code")
        if room.table.kind.hosted
        and (seat := room.table.seat_of(player.pk))
        and seat.id == room.table.owner
    ]


def _is_spent_bot_table(table: Table) -> bool:
    return table.kind.throwaway and table.phase == "finished" and not table.nodes
