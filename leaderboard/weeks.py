"""The gauntlet's weeks, which run from Monday by UTC. A week is known by its Monday."""

from datetime import UTC, date, datetime, time, timedelta

WEEK = timedelta(weeks=1)


def week_of(moment: datetime) -> date:
    day = moment.astimezone(UTC).date()
    return day - timedelta(day.weekday())


def start_of(week: date) -> datetime:
    return datetime.combine(week, time.min, UTC)


def end_of(week: date) -> datetime:
    return start_of(week + WEEK)
