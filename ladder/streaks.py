"""Streaks of daily duels, by calendars that change as their players travel."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from ladder.models import Duel
from ladder.scores import Scored

_DAY = timedelta(days=1)
_DATE_LINE = timedelta(hours=12)
"""Whoever's clocks go forward by this much may never have had the date that they passed."""
_LAST_ZONE = ZoneInfo("Etc/GMT+12")
"""A date ends here last, so it is over wherever the player has gone."""


def by_day(duels: Iterable[Scored]) -> dict[date, Scored]:
    """Signing in can bring a second duel for a date.

    The first to end counts, else one that was begun on time, else the furthest.
    """

    def precedence(each: Scored) -> tuple[float, bool, int, int]:
        ended = each.ended_at.timestamp() if each.ended_at else float("inf")
        return ended, each.duel.late, -each.score.took, each.duel.pk

    last_first = sorted(duels, key=precedence, reverse=True)
    return {each.duel.day: each for each in last_first if each.duel.day}


def streak_at(duels: Iterable[Scored], day: date) -> int:
    """The days in a row that end with this one."""
    counted = [duel for duel in _counted(duels) if duel.day and duel.day <= day]
    return _length(counted) if counted and counted[0].day == day else 0


def streak_now(duels: Iterable[Scored], now: datetime, time_zone: str) -> int:
    """The latest streak, if a duel begun now would still add to it."""
    counted = _counted(duels)
    return _length(counted) if counted and _is_in_time(counted[0], now, time_zone) else 0


def is_settled(duels: Iterable[Scored], now: datetime) -> bool:
    return all(latest.streak for latest in _unchanging(duels, now)[:1])


def settle(duels: Iterable[Scored], now: datetime) -> None:
    """Store the streak of the latest date that can no longer change, so none before is read."""
    if counted := _unchanging(duels, now):
        Duel.objects.filter(pk=counted[0].pk).update(streak=_length(counted))


def _unchanging(duels: Iterable[Scored], now: datetime) -> list[Duel]:
    last_day = now.astimezone(_LAST_ZONE).date() - 2 * _DAY
    return [duel for duel in _counted(duels) if duel.day and duel.day <= last_day]


def _counted(duels: Iterable[Scored]) -> list[Duel]:
    """One for each date that counts, latest first."""
    counted = {each.duel.day: each.duel for each in duels if each.duel.day and _counts(each)}
    return [counted[day] for day in sorted(counted, reverse=True)]


def _counts(played: Scored) -> bool:
    """Whether it was begun on its date, and played to its end by the next."""
    duel, score, ended_at = played
    assert duel.day
    in_time = ended_at and ended_at.astimezone(_LAST_ZONE).date() <= duel.day + _DAY
    return duel.keeps_streak or bool(in_time and not duel.late and not score.gave_up)


def _length(latest_first: list[Duel]) -> int:
    days = 0
    for later, earlier in pairwise(latest_first):
        if later.streak or not _follows(later, earlier):
            break
        days += 1
    return days + (latest_first[days].streak or 1)


def _follows(later: Duel, earlier: Duel) -> bool:
    assert earlier.day
    next_day = later.day == earlier.day + _DAY
    return next_day or _is_in_time(earlier, later.started_at, later.time_zone)


def _is_in_time(last: Duel, moment: datetime, time_zone: str) -> bool:
    """Whether it is at most the day after `last`, either here or where that was played."""
    assert last.day
    here, there = (moment.astimezone(ZoneInfo(zone)) for zone in (time_zone, last.time_zone))
    passed = here.replace(tzinfo=None) - there.replace(tzinfo=None) >= _DATE_LINE
    return min(here.date() - _DAY * passed, there.date()) <= last.day + _DAY
