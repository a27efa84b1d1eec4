"""From one stage of a tournament to the next. Call these in `sheets.changing`."""

from random import SystemRandom

from django.utils import timezone

from games.models import Participant
from tournaments.models import Crown
from tournaments.rules import final, seating
from tournaments.services import attendance, heats, sheets
from tournaments.services.sheets import Sheet
from tournaments.signals import crowned

_CHANCE = SystemRandom()


def begin_next(sheet: Sheet) -> None:
    tournament = sheet.tournament
    stage, present = tournament.stage + 1, attendance.present(sheet)
    if stage <= tournament.rounds:
        earlier = [result.entrants for result in sheet.results(in_final=False)]
        tables = seating.seat(sorted(present), earlier, _CHANCE)
    else:
        begun = tournament.phase == "final"
        finalists = sheet.still_in if begun else final.next_in_line(sheet.in_line, present)
        if len(finalists) < 2:
            _crown_the_last_left(sheet, finalists)
            return
        tables = [finalists]
    heats.lay(sheet, stage, tables)
    sheets.update(sheet, stage=stage, playing=True, paused=False, since=timezone.now())


def end(sheet: Sheet) -> None:
    """Every table of the stage is over."""
    if sheet.tournament.phase == "final" and len(sheet.still_in) < 2:
        _crown_the_last_left(sheet, sheet.still_in)
    else:
        sheets.update(sheet, playing=False, since=timezone.now())


def pause(sheet: Sheet) -> None:
    heats.stop_clocks(sheet)
    sheets.update(sheet, paused=True, since=timezone.now())


def resume(sheet: Sheet) -> None:
    heats.start_clocks(sheet)
    sheets.update(sheet, paused=False, since=timezone.now())


def call_off(sheet: Sheet) -> None:
    heats.abandon(sheet.unfinished)
    _finish(sheet, called_off=True)


def _crown_the_last_left(sheet: Sheet, left: list[int]) -> None:
    """With nobody left it goes on points, among those who have played and not lost in the final."""
    results = sheet.results(in_final=True)
    beaten = {result.loser for result in results}
    played = {each.entrant for each in sheet.standings if each.played} - beaten
    finalists = {each for result in results for each in result.entrants}
    on_points = [each for each in sheet.in_line if each in played]
    champion = next(iter([*left, *filter(finalists.__contains__, on_points), *on_points]), None)
    _finish(sheet, champion=champion)
    if champion is None:
        return
    player = sheet.entries[champion].player
    seats = Participant.objects.filter(player=player, match__occasion=sheet.tournament.occasion)
    if last := seats.select_related("player").order_by("finished_at").last():
        Crown.objects.create(seat=last)
        if last.player and not last.player.is_guest:
            crowned.send(Crown, player=player)


def _finish(sheet: Sheet, **outcome: object) -> None:
    sheets.update(sheet, playing=False, paused=False, finished_at=timezone.now(), **outcome)
