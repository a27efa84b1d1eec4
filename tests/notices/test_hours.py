from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from notices import hours

BERLIN = ZoneInfo("Europe/Berlin")


def berlin(text):
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=BERLIN).astimezone(UTC)


@pytest.mark.parametrize(
    ("moment", "sent"),
    [
        ("01-04 07:59:59", "01-04 08:00"),
        ("01-04 08:00", "01-04 08:00"),
        ("01-04 20:59:59", "01-04 20:59:59"),
        ("01-04 21:00", "01-05 08:00"),
        # The clocks change in these nights.
        ("03-27 22:00", "03-28 08:00"),
        ("10-30 22:00", "10-31 08:00"),
    ],
)
def test_the_night_is_from_nine_until_eight(moment, sent):
    assert hours.when_awake(berlin(moment), BERLIN) == berlin(sent)


@pytest.mark.parametrize(
    ("deadline", "reminder"),
    [
        ("01-05 18:00", "01-05 14:00"),
        ("01-05 11:00", "01-05 08:00"),
        ("01-05 09:00", "01-04 20:00"),
        ("01-05 03:00", "01-04 20:00"),
    ],
)
def test_a_reminder_that_falls_at_night_moves_to_when_it_is_of_use(deadline, reminder):
    assert hours.reminder_time(berlin(deadline), timedelta(days=1), BERLIN) == berlin(reminder)


@pytest.mark.parametrize("days", [1, 3])
@pytest.mark.parametrize("zone", ["Europe/Berlin", "Asia/Kathmandu", "Pacific/Kiritimati"])
def test_every_turn_has_a_reminder_by_day_after_its_first_notice(zone, days):
    zone, turn = ZoneInfo(zone), timedelta(days=days)
    for quarter in range(4 * 24 * 5):
        began = berlin("03-24 00:00") + quarter * timedelta(minutes=15)
        reminder = hours.reminder_time(began + turn, turn, zone)
        assert hours.when_awake(reminder, zone) == reminder
        assert hours.when_awake(began, zone) < reminder <= began + turn - timedelta(hours=2)


@pytest.mark.parametrize("name", ["Atlantis/Capital", "", "../UTC"])
def test_an_unknown_zone_is_utc(name):
    assert hours.zone_named(name) is UTC
