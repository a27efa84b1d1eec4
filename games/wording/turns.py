"""The times for a turn that a host may choose, in words."""

from math import ceil

from django.conf import settings
from django.utils.formats import localize
from django.utils.translation import gettext, ngettext

from games.table.options import turn_choices
from games.table.state import NO_CLOCK, SLOW_TURNS

_DAY_SECONDS = 86_400


def labelled_turns() -> list[tuple[float, str]]:
    return [(each, _label(each)) for each in turn_choices(settings.OLDMAID_TURN_SECONDS)]


def _label(seconds: float) -> str:
    if seconds == NO_CLOCK:
        return gettext("No clock")
    if seconds in SLOW_TURNS:
        days = int(seconds // _DAY_SECONDS)
        return ngettext("%(count)s day", "%(count)s days", days) % {"count": localize(days)}
    pattern = ngettext("%(count)s second", "%(count)s seconds", ceil(seconds))
    return pattern % {"count": localize(seconds)}
