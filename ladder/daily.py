"""Today's stranger: one duel for each date, against the same habits for everyone."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count
from random import Random

from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Player
from ladder import tables
from ladder.models import Duel, Secret
from ladder.rungs import STRANGERS_RUNG
from ladder.scores import Scored, scored


@dataclass(frozen=True)
class Today:
    day: date
    played: Scored | None = None
    streak: int = 0
    left_over: Scored | None = None
    """Yesterday's duel, if midnight came in the middle of it. It is finished first."""

    @property
    def over(self) -> bool:
        return bool(self.played and self.played.score.outcome)


def secret_for(day: date) -> Secret:
    """By the site's own key, so that the source does not give tomorrow's answer away."""
    seed = salted_hmac("ladder.daily", day.isoformat(), algorithm="sha256").digest()
    return tables.draw_secret(STRANGERS_RUNG, Random(seed))


def duels_of(player: Player) -> list[Scored]:
    return scored(player.duels.exclude(day=None))


def today_of(player: Player | None) -> Today:
    if player is None:
        return Today(timezone.localdate())
    day = player.date_at(timezone.now())
    duels = duels_of(player)
    yesterday = day - timedelta(1)
    played, before = _duel_of(day, duels), _duel_of(yesterday, duels)
    waits = not played and before and before.score.played and not before.score.outcome
    streak = streak_on(day, duels) or streak_on(yesterday, duels)
    return Today(day, played, streak, left_over=before if waits else None)


def streak_on(day: date, duels: Iterable[Scored]) -> int:
    """How many dates in a row, up to `day`, have a duel that was played to an outcome."""
    finished = {duel.day for duel, score in duels if score.outcome}
    return next(back for back in count() if day - timedelta(back) not in finished)


def todays_duel(player: Player) -> str | None:
    """The code of the table to go to. None once today's duel is over."""
    with tables.one_request_at_a_time(player):
        today = today_of(player)
        if begun := today.played or today.left_over:
            return None if today.over else tables.resume(*begun)
        return tables.begin(Duel(player=player, day=today.day), secret_for(today.day))


def _duel_of(day: date, duels: Iterable[Scored]) -> Scored | None:
    """Signing in can bring a second duel for one date. A finished one then leaves none to play."""
    found = (each for each in duels if each.duel.day == day)
    return min(found, key=lambda each: not each.score.outcome, default=None)
