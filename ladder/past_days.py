"""The calendar from which past days' strangers can be played."""

from datetime import date, timedelta
from typing import NamedTuple

from django.utils.formats import get_format
from more_itertools import chunked

from ladder.daily import PAST_DAYS, Today
from ladder.scores import Scored

WEEKS = (PAST_DAYS + 1) // 7


class Day(NamedTuple):
    date: date
    played: Scored | None
    offered: bool


def weeks_to(today: Today) -> list[list[Day]]:
    """Whole weeks as the reader's language counts them, of which this is the last."""
    into_week = (today.day.isoweekday() - int(get_format("FIRST_DAY_OF_WEEK"))) % 7
    first = today.day - timedelta(weeks=WEEKS - 1, days=into_week)
    dates = (first + timedelta(number) for number in range(WEEKS * 7))
    return list(chunked((Day(it, today.duels.get(it), today.offers(it)) for it in dates), 7))
