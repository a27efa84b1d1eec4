from django.utils.translation import gettext as _

from tournaments.services.sheets import Entry


def name_of(entry: Entry) -> str:
    return entry.name if entry.name and not entry.put_out else _("Former player")
