"""Limits on tournaments. docs/reference.md lists them all."""

from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from accounts import limits as account_limits
from core.limits import Ceiling, Rate
from games import limits as room_limits

FEWEST_ENTRANTS = 4
MOST_ENTRANTS = 200
# Those who were removed, or have gone, leave a row behind.
MOST_ENTRIES = 400
USUAL_ROUNDS = 3
MOST_ROUNDS = 9
# Less than the time for which `rooms.reserve_code` keeps its code from any room.
LIFETIME = timedelta(days=90)
SERIES_LIFETIME = timedelta(days=365)
MOST_IN_A_SERIES = 100
# It leaves rows for newcomers.
MOST_CARRIED = 300

UNFINISHED = Ceiling(
    10, _("You have too many unfinished tournaments. Call one off to make another.")
)
NEW_TOURNAMENTS = Rate(
    60,
    _("Too many tournaments have been made from your network. Try again in an hour."),
    name="tournaments",
    seconds=3600,
)
# Apart from other new guests, so that a school can fill several tournaments at once.
NEW_GUESTS = replace(account_limits.NEW_GUESTS, most=1000, name="entrants")
CLAIMS = Rate(
    600,
    _("Too many people on your network have asked for their place back. Try again in an hour."),
    name="entry-claims",
    seconds=3600,
)
SOCKETS_PER_ADDRESS = replace(room_limits.SOCKETS_PER_ADDRESS, most=1000)
ONLOOKERS = Ceiling(100, _("Too many people are watching this tournament."))
