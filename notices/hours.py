"""When a player may be disturbed, by the clock on their own wall."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

MORNING, NIGHT = time(8), time(21)
# An hour before night, as a letter may have to wait that long.
LAST_REMINDER = time(20)
SHORTEST_WARNING = timedelta(hours=2)
_DAY = timedelta(days=1)


def zone_named(name: str) -> tzinfo:
    """A zone may be known to one machine and not to another."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError):
        return UTC


def when_awake(moment: datetime, zone: tzinfo) -> datetime:
    """`moment`, or else the morning after it."""
    local = moment.astimezone(zone)
    if MORNING <= local.time() < NIGHT:
        return moment
    return _at(MORNING, local.date() if local.time() < MORNING else local.date() + _DAY, zone)


def reminder_time(deadline: datetime, turn: timedelta, zone: tzinfo) -> datetime:
    """With a sixth of the turn left. If that is at night, the morning or else the evening."""
    wanted = deadline - turn / 6
    local = wanted.astimezone(zone)
    if MORNING <= local.time() <= LAST_REMINDER:
        return wanted
    eve = local.date() - _DAY if local.time() < MORNING else local.date()
    morning = _at(MORNING, eve + _DAY, zone)
    return morning if deadline - morning >= SHORTEST_WARNING else _at(LAST_REMINDER, eve, zone)


def _at(hour: time, day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, hour, zone).astimezone(UTC)
