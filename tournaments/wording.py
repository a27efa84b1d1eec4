from django.utils.translation import gettext as _

from tournaments.services.sheets import Entry, Sheet


def name_of(entry: Entry) -> str:
    return entry.name if entry.name and not entry.put_out else _("Former player")


def final_outcomes(sheet: Sheet) -> dict[int, str]:
    """Once there is a champion, what gave each finalist their place."""
    lost = {it.loser: n for n, it in enumerate(sheet.results(in_final=True), start=1)}

    def outcome(entrant: int) -> str:
        if entrant == sheet.tournament.champion_id:
            return _("Won the final")
        if entrant in lost:
            return _("Out in match %(number)d of the final") % {"number": lost[entrant]}
        return _("Left the final")

    return {each: outcome(each) for each in sheet.finishing_order}
