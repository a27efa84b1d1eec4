"""The table keeps time in epoch milliseconds, and the database in datetimes."""

import time
from datetime import UTC, datetime
from random import SystemRandom

from django.conf import settings

from games.table.state import Moment

_CHANCE = SystemRandom()


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def as_datetime(ms: int) -> datetime:
    return datetime.fromtimestamp(ms / 1000, UTC)


def this_moment() -> Moment:
    return Moment(now_ms(), _CHANCE, settings.OLDMAID_BOT_SECONDS, settings.OLDMAID_TURN_SECONDS)
