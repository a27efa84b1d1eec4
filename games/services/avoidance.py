"""Keeps someone who has sent a report apart from its player, at tables among strangers."""

from contextlib import suppress

from django.db.models import Q

from accounts.models import Player
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.models import Avoidance, Room
from games.services import store
from games.table import parting
from games.table.state import Table

MOST_AVOIDED = 500


def kept_from(player: Player | None) -> set[int]:
    """Whichever of each two sent the report."""
    if player is None:
        return set()
    pairs = Avoidance.objects.filter(Q(player=player) | Q(other=player))
    return {pk for pair in pairs.values_list("player", "other") for pk in pair} - {player.pk}


def shuts_out(table: Table, player: Player | None) -> bool:
    """Whoever is told so is given no reason, so that nobody learns of a report."""
    if player is None or not table.kind.masked:
        return False
    return parting.is_closed_to(table, player.pk, kept_from(player))


def require_welcome(table: Table, player: Player | None) -> None:
    if shuts_out(table, player):
        raise no_seat()


def no_seat() -> Refusal:
    return Refusal(Code.STALE, Message("That table has no seat for you. Choose another."))


def begin(player: Player, other: int) -> None:
    """Call it in `changing_players`, so that neither is taking a seat meanwhile."""
    Avoidance.objects.get_or_create(player=player, other_id=other)
    _trim_and_part(player)


def hand_over(guest: Player, player: Player) -> None:
    """Call it once the guest's seats are the player's."""
    moved = [
        *(Avoidance(player=player, other_id=each.other_id) for each in guest.avoidances.all()),
        *(Avoidance(player_id=each.player_id, other=player) for each in guest.avoided_by.all()),
    ]
    if others := [each for each in moved if each.player_id != each.other_id]:
        Avoidance.objects.bulk_create(others, ignore_conflicts=True)
    _trim_and_part(player)


def _trim_and_part(player: Player) -> None:
    """Forget their oldest beyond the limit, and part them from anyone they share a table with."""
    if not (avoided := kept_from(player)):
        return
    oldest = player.avoidances.order_by("-pk").values_list("pk", flat=True)[MOST_AVOIDED:]
    Avoidance.objects.filter(pk__in=list(oldest)).delete()
    shared = Room.objects.filter(players=player).filter(players__in=avoided)
    for code in sorted(set(shared.values_list("code", flat=True))):
        with suppress(Refusal):
            store.change(code, lambda table, _: parting.part(table, player.pk, avoided))
