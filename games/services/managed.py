"""Tables that an app above this one lays. It learns their results from the records."""

from collections.abc import Sequence

from accounts import players
from accounts.locks import players_fixed
from accounts.models import Player
from games.services import rooms, store
from games.services.news import Snapshot
from games.services.records import person_of
from games.table.events import Transition
from games.table.kinds import Managed
from games.table.play import deal_in_advance
from games.table.state import Bot, Moment, Options, Seat, Table


@players_fixed()
def open_and_deal(kind: Managed, options: Options, sitters: Sequence[Player | Bot]) -> Snapshot:
    """Seat these, in this order, at a new table. Raises Banned or Gone."""

    def seat(sitter: Player | Bot, moment: Moment) -> Seat:
        if isinstance(sitter, Bot):
            return Seat(moment.new_id(), bot=sitter)
        person = person_of(players.admit(sitter))
        return Seat(moment.new_id(), person=person, offline_since=moment.now)

    def lay(table: Table, moment: Moment) -> Transition:
        seats = tuple(seat(sitter, moment) for sitter in sitters)
        return deal_in_advance(table.but(seats=seats), moment)

    return store.change(rooms.create(Table(options, kind)), lay)
