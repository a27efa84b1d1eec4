"""Carries changes to a player through to the rooms that know them.

All of this runs in `changing_players`, so no other transaction is writing a room meanwhile.
"""

from collections.abc import Callable
from contextlib import suppress

from accounts.locks import changing_players
from accounts.models import Player
from games.engine.refusal import Refusal
from games.services import open_seats, records, sockets, store
from games.services.news import announce
from games.table import people
from games.table.state import Table


def refresh(player: Player) -> None:
    person = records.person_of(player)
    in_each_room(player, lambda table: people.update(table, player.pk, person))


def merge(guest: Player, player: Player) -> None:
    person = records.person_of(player)
    codes = _rooms_and_sockets_of(guest)
    guest.connections.update(player=player)
    for code in codes:
        with suppress(Refusal):
            room = store.load(code, lock=True)
            _, news = sockets.commit(room, lambda table, _: people.merge(table, guest.pk, person))
            announce(news)
    records.hand_over(guest, player)
    open_seats.keep_within_limits(player)


def sign_out(player: Player, browser: str | None, sparing: str | None = None) -> None:
    own = player.connections.exclude(browser=sparing) if sparing else player.connections.all()
    sockets.dismiss(own if browser is None else own.filter(browser=browser))


def expel(player: Player) -> None:
    _remove_from_rooms(player, lambda table: people.expel(table, player.pk))


def forget(player: Player) -> None:
    _remove_from_rooms(player, lambda table: people.forget(table, player.pk))
    records.forget_names_typed_by(player)


# Taken here too, because any queryset's delete() leads here.
@changing_players()
def _remove_from_rooms(player: Player, change: Callable[[Table], Table]) -> None:
    sign_out(player, None)
    in_each_room(player, change)


def in_each_room(player: Player, change: Callable[[Table], Table]) -> None:
    for code in _rooms_of(player):
        # A room that has just closed knows nobody.
        with suppress(Refusal):
            store.change(code, lambda table, _: change(table))


def _rooms_of(player: Player) -> list[str]:
    return sorted(player.rooms.values_list("code", flat=True))


def _rooms_and_sockets_of(player: Player) -> list[str]:
    return sorted({*_rooms_of(player), *sockets.rooms_of(player.connections.all())})
