"""Limits on rooms, sockets and reports. docs/reference.md lists them all."""

from django.utils.translation import gettext_lazy as _

from core.limits import Ceiling, Rate

OPEN_ROOMS = Ceiling(20, _("You are the host of too many tables. Close one to start another."))
SLOW_ROOMS = Ceiling(
    30, _("You are the host of too many games by turns. Close one to start another.")
)
SCREEN_ROOMS = Rate(
    60,
    _("Too many big screens have opened tables from your network. Try again in an hour."),
    name="screens",
    seconds=3600,
)
SOCKETS_PER_PLAYER = Ceiling(20, _("You have too many tabs open. Close one, then try again."))
SOCKETS_PER_ADDRESS = Ceiling(300, _("Too many people are connected from your network."))
WATCHERS_PER_ROOM = Ceiling(100, _("Too many people are watching this table."))
WRONG_CODES = Rate(
    200,
    _("Too many wrong codes have been tried from your network. Try again in ten minutes."),
    name="codes",
    seconds=600,
)
REPORTS_PER_PLAYER = Rate(
    10,
    _("You have sent a lot of reports today. Try again tomorrow."),
    name="reports",
    seconds=24 * 3600,
)
REPORTS_PER_ADDRESS = Rate(
    100,
    _("Too many reports have come from your network. Try again in an hour."),
    name="network-reports",
    seconds=3600,
)
WAITING_REPORTS = Ceiling(
    5000, _("Too many reports are waiting to be read. Try again in a few days.")
)
