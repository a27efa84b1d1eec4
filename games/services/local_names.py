"""The operator's way to change a name that a player typed for someone on their device."""

from contextlib import suppress

from django.db.models import Q

from accounts.locks import changing_players
from accounts.models import Player
from games.engine.refusal import Refusal
from games.services import store
from games.table.state import Seat


@changing_players()
def rename(keeper: Player, new: str, *, name: str, alias: str) -> None:
    """At every table and in every record, whichever of their locals has that name or alias."""

    def renamed(seat: Seat) -> Seat:
        local = seat.person if seat.keeper == keeper.pk else None
        if local and (local.name == name or local.alias == alias):
            return seat.but(person=local.but(name=new))
        return seat

    for code in keeper.rooms.order_by("code").values_list("code", flat=True):
        with suppress(Refusal):
            store.change(code, lambda table, _: table.with_everyone(renamed))
    keeper.locals.filter(Q(local_name=name) | Q(local_alias=alias)).update(local_name=new)
