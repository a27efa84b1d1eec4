"""Today's stranger: one duel for each date, with the same habits, deals and fans for everyone."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random

from django.db import OperationalError
from django.db.models import QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.locks import players_fixed
from accounts.models import Player
from core.prepared import prepared
from games.engine.bots.duellist import Habits
from ladder import streaks, tables
from ladder.models import Duel
from ladder.rungs import STRANGERS_RUNG
from ladder.scores import Scored, scored

PAST_DAYS = 34
"""How far back a stranger can be played. Each may hold a table open, so this is their limit."""


@dataclass(frozen=True)
class Today:
    day: date
    duels: dict[date, Scored] = field(default_factory=dict)
    streak: int = 0

    @property
    def played(self) -> Scored | None:
        return self.duels.get(self.day)

    @property
    def over(self) -> bool:
        return bool(self.played and self.played.score.outcome)

    @property
    def left_over(self) -> Scored | None:
        """Yesterday's duel, if midnight came in the middle of it. It is finished first."""
        before = self.duels.get(self.day - timedelta(1))
        waits = before and before.score.played and not (before.score.outcome or before.duel.late)
        return before if waits and not self.played else None

    def offers(self, day: date) -> bool:
        return 0 <= (self.day - day).days <= PAST_DAYS


def habits_for(day: date) -> Habits:
    return STRANGERS_RUNG.draw_habits(Random(tables.script_for(day)))


def duels_of(player: Player, since: date = date.min) -> list[Scored]:
    """From that date on, and any earlier that it takes to count a streak."""
    return scored(_duels(player.pk, since))


def today_of(player: Player | None, past_days: int = 1) -> Today:
    """Its `duels` go back at least `past_days`."""
    if player is None:
        return Today(timezone.localdate())
    day = player.date_at(now := timezone.now())
    duels = duels_of(player, day - timedelta(past_days))
    if not streaks.is_settled(duels, now):
        # Read again under the lock, since a merge may have brought more days.
        # It only saves work, so a full disk need not fail the page.
        with suppress(OperationalError), players_fixed():
            streaks.settle(duels_of(player, day), now)
    return Today(day, streaks.by_day(duels), streaks.streak_now(duels, now, player.time_zone))


def duel_for(player: Player, day: date | None = None) -> str | None:
    """The code of the table for that date, or for today. None if there is nothing left to play."""
    with tables.one_request_at_a_time(player):
        today = today_of(player, PAST_DAYS)
        if day is None and today.left_over:
            return tables.resume(today.left_over)
        day = day or today.day
        if begun := today.duels.get(day):
            return None if begun.score.outcome else tables.resume(begun)
        if not today.offers(day):
            return None
        duel = Duel(player=player, day=day, time_zone=player.time_zone, late=day < today.day)
        return tables.begin(duel, habits_for(day))


def close_spare_tables(player: Player) -> None:
    """After a merge: of two duels for one date, only the one that counts can be played on."""
    duels = duels_of(player)
    counting = {each.duel.pk for each in streaks.by_day(duels).values()}
    for duel, score, _ in duels:
        if not score.outcome and duel.pk not in counting:
            tables.close(duel)


@prepared
def _duels(player: int, since: date) -> QuerySet[Duel]:
    own = Duel.objects.filter(player=player)
    settled = own.filter(day__lte=since, streak__gt=0).order_by("-day").values("day")[:1]
    return own.filter(day__gte=Coalesce(Subquery(settled), date.min))
