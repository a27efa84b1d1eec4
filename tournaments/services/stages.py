"""From one stage of a tournament to the next. Call these in `snapshots.changing`."""

from random import SystemRandom

from django.utils import timezone

from games.models import Participant
from games.table.kinds import Hold
from tournaments.models import Crown
from tournaments.rules import final, seating
from tournaments.services import attendance, heats, snapshots
from tournaments.services.snapshots import TournamentSnapshot
from tournaments.signals import crowned

_CHANCE = SystemRandom()
_NOT_HELD = {"paused": False, "waiting": False}


def begin_next(snapshot: TournamentSnapshot) -> None:
    tournament = snapshot.tournament
    stage, present = tournament.stage + 1, attendance.present(snapshot)
    if stage <= tournament.rounds:
        earlier = [result.entrants for result in snapshot.results(in_final=False)]
        tables = seating.seat(sorted(present), earlier, _CHANCE)
    else:
        begun = tournament.phase == "final"
        finalists = snapshot.still_in if begun else final.next_in_line(snapshot.in_line, present)
        if len(finalists) < 2:
            _crown_the_last_left(snapshot, finalists)
            return
        tables = [finalists]
    heats.lay(snapshot, stage, tables)
    snapshots.update(snapshot, stage=stage, playing=True, since=timezone.now(), **_NOT_HELD)


def end(snapshot: TournamentSnapshot) -> None:
    """Every table of the stage is over."""
    if snapshot.tournament.phase == "final" and len(snapshot.still_in) < 2:
        _crown_the_last_left(snapshot, snapshot.still_in)
    else:
        snapshots.update(snapshot, playing=False, since=timezone.now())


def hold(snapshot: TournamentSnapshot, reason: Hold | None) -> None:
    """Stop the deals and the clocks, or with no reason go on."""
    heats.hold(snapshot, reason)
    paused, waiting = reason == "paused", reason == "waiting"
    snapshots.update(snapshot, paused=paused, waiting=waiting, since=timezone.now())


def call_off(snapshot: TournamentSnapshot) -> None:
    heats.abandon(snapshot.unfinished)
    _finish(snapshot, called_off=True)


def _crown_the_last_left(snapshot: TournamentSnapshot, left: list[int]) -> None:
    """With nobody left there is no champion."""
    champion = next(iter(left), None)
    _finish(snapshot, champion=champion)
    if champion is None:
        return
    player, rounds = snapshot.entries[champion].player, snapshot.tournament.rounds
    matches = [each.match for each in snapshot.heats if each.match and each.stage > rounds]
    own = Participant.objects.filter(player=player, match__public_id__in=matches)
    seats = list(own.select_related("player", "match").order_by("finished_at"))
    if any(final.played_by(each.seat, each.match.record) for each in seats):
        last = seats[-1]
        Crown.objects.create(seat=last)
        if last.player and not last.player.is_guest:
            crowned.send(Crown, player=player)


def _finish(snapshot: TournamentSnapshot, **outcome: object) -> None:
    snapshots.update(snapshot, playing=False, finished_at=timezone.now(), **_NOT_HELD, **outcome)
