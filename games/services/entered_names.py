"""The names that a player has gone by at managed tables."""

from collections.abc import Callable

from accounts.locks import changing_players
from accounts.models import Player
from games.services.players import in_each_room
from games.table.state import Someone


@changing_players()
def rewrite(player: Player, change: Callable[[str], str]) -> None:
    """At every table and in every record."""

    def renamed(seat: Someone) -> Someone:
        if seat.person and seat.player == player.pk and (name := seat.person.entered_as):
            return seat.but(person=seat.person.but(entered_as=change(name)))
        return seat

    in_each_room(player, lambda table: table.with_everyone(renamed))
    seats = player.participations.exclude(entered_as="")
    for name in set(seats.values_list("entered_as", flat=True)):
        seats.filter(entered_as=name).update(entered_as=change(name))
