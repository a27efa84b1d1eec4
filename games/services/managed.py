"""Tables that an app above this one lays. It learns their results from the records."""

from collections.abc import Sequence

from accounts import players
from accounts.locks import players_fixed
from accounts.models import Player
from games import codes
from games.models import Room
from games.services import rooms, sockets, store
from games.services.news import Snapshot, announce
from games.services.records import person_of
from games.table import flow
from games.table.events import Transition
from games.table.kinds import Managed
from games.table.play import deal_in_advance
from games.table.state import Bot, Moment, Options, Seat, Table
from games.table.stored import encode


@players_fixed()
def open_and_deal(kind: Managed, options: Options, sitters: Sequence[Player | Bot]) -> Snapshot:
    """Seat these, in this order, at a new table. Raises Banned or Gone."""

    def seat(sitter: Player | Bot, moment: Moment) -> Seat:
        if isinstance(sitter, Bot):
            return Seat(moment.new_id(), bot=sitter)
        person = person_of(players.admit(sitter))
        return Seat(moment.new_id(), person=person, offline_since=moment.now)

    def seat_and_deal(table: Table, moment: Moment) -> Transition:
        seats = tuple(seat(sitter, moment) for sitter in sitters)
        return deal_in_advance(table.but(seats=seats), moment)

    return store.change(rooms.create(Table(options, kind)), seat_and_deal)


def lay(tables: Sequence[Table]) -> list[str]:
    """Store these, seated and not dealt, in a few statements. Call it in `players_fixed`."""
    free: set[str] = set()
    while len(free) < len(tables):
        drawn = {codes.new_code() for _ in range(len(tables) - len(free))}
        free |= drawn - set(Room.objects.filter(code__in=drawn).values_list("code", flat=True))
    laid = dict(zip(sorted(free), tables, strict=True))
    Room.objects.bulk_create(
        Room(code, encode(table), idle_days=table.kind.idle_days) for code, table in laid.items()
    )
    Room.players.through.objects.bulk_create(
        Room.players.through(room_id=code, player_id=player)
        for code, table in laid.items()
        for player in table.players
    )
    return list(laid)


@players_fixed()
def change(code: str, action: flow.Action) -> Snapshot:
    """As `store.change`, for an action that may seat someone who is watching. Raises Refusal."""
    snapshot, news = sockets.commit(store.load(code, lock=True), action)
    announce(news)
    return snapshot
