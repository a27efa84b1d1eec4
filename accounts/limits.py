"""Limits on making players and signing in. docs/reference.md lists them all.

Those per address leave room for a class of forty behind one.
"""

from django.utils.translation import gettext_lazy as _

from core.limits import Ceiling, Rate

NEW_GUESTS = Rate(
    200,
    _("Too many new players have come from your network. Try again in an hour, or sign in."),
    name="guests",
    seconds=3600,
)
NEW_ACCOUNTS = Rate(
    200,
    _(
        "Too many new accounts have come from your network. "
        "Try again in an hour, or play as a guest."
    ),
    name="accounts",
    seconds=3600,
)
# Not one of allauth's limits, which take a lock and refuse whoever waits a second for it.
ACCOUNT_FORMS = Rate(
    600,
    _("Too many tries at signing in have come from your network. Try again in ten minutes."),
    name="account-forms",
    seconds=600,
)
DOWNLOADS = Rate(
    20,
    _("You have downloaded your data many times just now. Try again in an hour."),
    name="downloads",
    seconds=3600,
)
GUESTS_PER_BROWSER = Ceiling(
    60, _("This device remembers all the players that it can. Take one off it first.")
)
DEVICES = Ceiling(30, _("You are on as many devices as you can be. Sign the others out first."))
DEVICE_CODES = Rate(
    30,
    _("You have asked for many codes just now. Try again in an hour."),
    name="device-codes",
    seconds=3600,
)
WRONG_DEVICE_CODES = Rate(
    40,
    _("Too many wrong codes have come from your network. Try again in ten minutes."),
    name="wrong-device-codes",
    seconds=600,
)
