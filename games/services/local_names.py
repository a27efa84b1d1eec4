"""The operator's way to change a name that a player typed for someone on their device."""

from django.db.models import Q

from accounts.locks import changing_players
from accounts.models import Player
from games.services.players import in_each_room
from games.table.state import Someone


@changing_players()
def rename(keeper: Player, new: str, *, name: str, alias: str) -> None:
    """At every table and in every record, whichever of their locals has that name or alias."""

    def renamed(seat: Someone) -> Someone:
        local = seat.person if seat.keeper == keeper.pk else None
        if local and (local.name == name or local.alias == alias):
            return seat.but(person=local.but(name=new))
        return seat

    in_each_room(keeper, lambda table: table.with_everyone(renamed))
    keeper.locals.filter(Q(local_name=name) | Q(local_alias=alias)).update(local_name=new)
