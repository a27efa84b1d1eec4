"""Tells a room whose network has failed from a few people who have left."""

from tournaments.models import Entrant
from tournaments.rules import final
from tournaments.services import attendance
from tournaments.services.snapshots import TournamentSnapshot


def most_have_gone(snapshot: TournamentSnapshot) -> bool:
    expected = _expected(snapshot)
    return 2 * len(expected - _there(snapshot)) > len(expected)


def stop_expecting_the_gone(snapshot: TournamentSnapshot) -> None:
    """Until they are next dealt in. Call it in `snapshots.changing`."""
    Entrant.objects.filter(pk__in=set(snapshot.eligible) - _there(snapshot)).update(given_up=True)


def _there(snapshot: TournamentSnapshot) -> set[int]:
    # A restart counts everyone as seen, and must not end a wait.
    find = attendance.seen if snapshot.tournament.waiting else attendance.present
    return find(snapshot, attendance.JUST_NOW_SECONDS)


def _expected(snapshot: TournamentSnapshot) -> set[int]:
    """Those who are due to play, and were there at the last deal."""
    latest = max((each.stage for each in snapshot.heats if each.seated), default=0)
    seated = {entrant for it in snapshot.heats if it.stage == latest for entrant in it.seated}
    return {each for each in seated & _due_to_play(snapshot) if not snapshot.entries[each].given_up}


def _due_to_play(snapshot: TournamentSnapshot) -> set[int]:
    tournament, eligible = snapshot.tournament, set(snapshot.eligible)
    if tournament.phase == "final":
        return set(snapshot.still_in)
    if tournament.stage < tournament.rounds:
        return eligible
    playing = eligible.intersection(entrant for it in snapshot.unfinished for entrant in it.seated)
    last_round = {entrant for it in snapshot.this_stage for entrant in it.seated} or eligible
    return playing.union(final.next_in_line(snapshot.in_line, last_round))
