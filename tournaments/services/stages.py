"""From one stage of a tournament to the next. Call these in `sheets.changing`."""

from random import SystemRandom

from django.utils import timezone

from games.models import Participant
from games.table.kinds import Hold
from tournaments.models import Crown
from tournaments.rules import final, seating
from tournaments.services import attendance, heats, sheets
from tournaments.services.sheets import Sheet
from tournaments.signals import crowned

_CHANCE = SystemRandom()
_NOT_HELD = {"paused": False, "waiting": False}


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
    sheets.update(sheet, stage=stage, playing=True, since=timezone.now(), **_NOT_HELD)


def end(sheet: Sheet) -> None:
    """Every table of the stage is over."""
    if sheet.tournament.phase == "final" and len(sheet.still_in) < 2:
        _crown_the_last_left(sheet, sheet.still_in)
    else:
        sheets.update(sheet, playing=False, since=timezone.now())


def hold(sheet: Sheet, reason: Hold | None) -> None:
    """Stop the deals and the clocks, or with no reason go on."""
    heats.hold(sheet, reason)
    paused, waiting = reason == "paused", reason == "waiting"
    sheets.update(sheet, paused=paused, waiting=waiting, since=timezone.now())


def call_off(sheet: Sheet) -> None:
    heats.abandon(sheet.unfinished)
    _finish(sheet, called_off=True)


def _crown_the_last_left(sheet: Sheet, left: list[int]) -> None:
    """With nobody left there is no champion."""
    champion = next(iter(left), None)
    _finish(sheet, champion=champion)
    if champion is None:
        return
    player, rounds = sheet.entries[champion].player, sheet.tournament.rounds
    matches = [each.match for each in sheet.sittings if each.match and each.stage > rounds]
    own = Participant.objects.filter(player=player, match__public_id__in=matches)
    seats = list(own.select_related("player", "match").order_by("finished_at"))
    if any(final.played_by(each.seat, each.match.record) for each in seats):
        last = seats[-1]
        Crown.objects.create(seat=last)
        if last.player and not last.player.is_guest:
            crowned.send(Crown, player=player)


def _finish(sheet: Sheet, **outcome: object) -> None:
    sheets.update(sheet, playing=False, finished_at=timezone.now(), **_NOT_HELD, **outcome)
