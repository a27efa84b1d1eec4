"""Tells a room whose network has failed from a few people who have left."""

from tournaments.models import Entrant
from tournaments.rules import final
from tournaments.services import attendance
from tournaments.services.sheets import Sheet


def most_have_gone(sheet: Sheet) -> bool:
    expected = _expected(sheet)
    return 2 * len(expected - _there(sheet)) > len(expected)


def stop_expecting_the_gone(sheet: Sheet) -> None:
    """Until they are next dealt in. Call it in `sheets.changing`."""
    Entrant.objects.filter(pk__in=set(sheet.eligible) - _there(sheet)).update(given_up=True)


def _there(sheet: Sheet) -> set[int]:
    # A restart counts everyone as seen, and must not end a wait.
    find = attendance.seen if sheet.tournament.waiting else attendance.present
    return find(sheet, attendance.JUST_NOW_SECONDS)


def _expected(sheet: Sheet) -> set[int]:
    """Those who are due to play, and were there at the last deal."""
    latest = max((each.stage for each in sheet.sittings if each.seated), default=0)
    seated = {entrant for it in sheet.sittings if it.stage == latest for entrant in it.seated}
    return {each for each in seated & _due_to_play(sheet) if not sheet.entries[each].given_up}


def _due_to_play(sheet: Sheet) -> set[int]:
    tournament, eligible = sheet.tournament, set(sheet.eligible)
    if tournament.phase == "final":
        return set(sheet.still_in)
    if tournament.stage < tournament.rounds:
        return eligible
    playing = eligible.intersection(entrant for it in sheet.unfinished for entrant in it.seated)
    last_round = {entrant for it in sheet.this_stage for entrant in it.seated} or eligible
    return playing.union(final.next_in_line(sheet.in_line, last_round))
