"""Opening, joining and closing rooms."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts import players
from accounts.locks import players_fixed
from accounts.models import Player
from games import codes, limits
from games.engine.bots.characters import Level
from games.engine.refusal import Code, Refusal
from games.models import Connection, Room
from games.services import sockets, store
from games.services.news import News, Snapshot, announce
from games.services.records import person_of
from games.table import seating
from games.table.gestures import Knocked
from games.table.play import deal_in_advance
from games.table.state import Moment, Options, Table, encode

IDLE_LIFETIME = timedelta(days=7)
# A closed room's row stays for a while, so that its link can say what became of it.
CLOSED_LIFETIME = timedelta(days=180)


@players_fixed()
def open_room(host: Player, options: Options) -> Snapshot:
    person = person_of(players.admit(host))
    limits.OPEN_ROOMS.require_room(lambda: len(_hosted_by(host)))
    created = False
    while not created:
        room, created = Room.objects.get_or_create(
            code=codes.new_code(), defaults={"state": encode(Table(options))}
        )
    return store.change(room.code, lambda table, moment: seating.join(table, person, moment))


@players_fixed()
def play_bots(host: Player, options: Options, level: Level | None) -> Snapshot:
    """Deal a match against three bots. The player's finished ones make way for it."""

    def fill_and_deal(table: Table, moment: Moment) -> Table:
        table = seating.fill_with_bots(table.but(throwaway=True), level, moment)
        return deal_in_advance(table, moment)

    for room in _hosted_by(host):
        if _is_spent_bot_table(room.table):
            close(room.code, only_at=room.revision)
    return store.change(open_room(host, options.but(public=False)).code, fill_and_deal)


def join(code: str, player: Player, *, listed: bool = False) -> Snapshot:
    """Take a seat, or keep the one already held. Raises Refusal, Banned or Gone."""
    try:
        with players_fixed():
            person = person_of(players.admit(player))
            room = store.load(code, lock=True)
            snapshot, news = sockets.commit(
                room, lambda table, moment: seating.join(table, person, moment, listed=listed)
            )
            announce(news)
    except Refusal as refusal:
        if refusal.code is Code.FULL and not room.table.options.public:
            knock = Knocked(person.alias if room.table.masked else person.name)
            announce(News(code, room.table.nodes, gestures=(knock,)))
            if room.table.host and room.table.host.connected:
                told = f"{refusal.message} The host knows that you would like a seat."
                raise Refusal(Code.FULL, told) from None
        raise
    return snapshot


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
    idle = Room.objects.filter(closed_at=None, active_at__lt=now - IDLE_LIFETIME)
    for code, revision in list(idle.values_list("code", "revision")):
        close(code, only_at=revision)
    Room.objects.filter(closed_at__lt=now - CLOSED_LIFETIME).delete()


def _hosted_by(player: Player) -> list[Room]:
    return [
        room
        for room in player.rooms.order_by("code")
        if (seat := room.table.seat_of(player.pk)) and seat.id == room.table.owner
    ]


def _is_spent_bot_table(table: Table) -> bool:
    return table.throwaway and table.phase == "finished" and not table.nodes
