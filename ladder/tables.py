"""Lays the managed table at which a duel is played."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from uuid import uuid4

import msgspec
from django.utils.crypto import salted_hmac

from accounts import players
from accounts.locks import players_fixed
from accounts.models import Player
from games.engine.bots.duellist import Habits
from games.services import managed, rooms
from games.table import duels
from games.table.kinds import Managed
from games.table.state import Bot, Options
from ladder.models import Duel, Secret
from ladder.scores import Scored, scored

OPTIONS = Options(turn_seconds=0, rules="standard", bluff=True)


@contextmanager
def one_request_at_a_time(player: Player) -> Iterator[None]:
    """So that asking twice at once starts one duel. Raises Banned or Gone."""
    with players_fixed():
        list(Player.objects.select_for_update(no_key=True).filter(pk=player.pk).values("pk"))
        players.admit(player)
        yield


def script_for(day: date) -> bytes:
    """By the site's own key, so that the source does not give tomorrow's answer away."""
    return salted_hmac("ladder.daily", day.isoformat(), algorithm="sha256").digest()


def begin(duel: Duel, habits: Habits) -> str:
    """Store a new duel and deal its first match. Returns the table's code."""
    _close_spent_tables(duel.player)
    duel.occasion = f"{duel.kind}:{uuid4().hex}"
    duel.stored_secret = msgspec.to_builtins(Secret(habits))
    return _lay(duel, duels.Score())


def resume(under_way: Scored) -> str:
    """The code of its table. One that has expired, or lost its player to a ban, is laid again."""
    duel = under_way.duel
    room = duel.room
    if room and not room.closed_at and room.table.seat_of(duel.player_id):
        return room.code
    close(duel)
    return _lay(duel, under_way.score)


def close(duel: Duel) -> None:
    if duel.room_id:
        rooms.close(duel.room_id)


def _lay(duel: Duel, score: duels.Score) -> str:
    script = script_for(duel.day) if duel.day else b""
    kind = Managed(duel.occasion, duels.Duel(duel.kind, score, script))
    opponent = Bot(duel.rung.bot.slug, habits=duel.habits)
    duel.room_id = managed.open_and_deal(kind, OPTIONS, [duel.player, opponent]).code
    duel.save()
    return duel.room_id


def _close_spent_tables(player: Player) -> None:
    """They count against no limit, so they must not pile up. One that is on a screen stays."""
    with_a_table = player.duels.filter(room__isnull=False, room__closed_at=None)
    for duel, score, _ in scored(with_a_table.select_related("room")):
        if score.outcome and duel.room and not duel.room.table.nodes:
            rooms.close(duel.room.code, only_at=duel.room.revision)
