"""What the organiser can do. All but `create` are called in `as_organiser`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import players
from accounts.locks import players_fixed
from accounts.models import Player
from games.services import rooms
from tournaments import limits
from tournaments.errors import NotOrganiser, Refused
from tournaments.models import Tournament
from tournaments.services import absences, attendance, heats, snapshots, stages
from tournaments.services.snapshots import TournamentSnapshot


@players_fixed()
def create(organiser: Player, fields: Mapping[str, object]) -> Tournament:
    """The first of a series, unless `fields` names one. Raises Banned, Gone or LimitReached."""
    organiser = players.admit(organiser)
    limits.UNFINISHED.require_room(organiser.tournaments.filter(finished_at=None).count)
    code = rooms.reserve_code()
    return Tournament.objects.create(code=code, organiser=organiser, **{"series": code, **fields})


def require_organiser(snapshot: TournamentSnapshot, player: Player | None) -> None:
    if not (player and snapshot.tournament.is_organised_by(player.pk)):
        raise NotOrganiser(_("Only the organiser can do that."))
    players.admit(player)


@contextmanager
def as_organiser(code: str, player: Player | None) -> Iterator[TournamentSnapshot]:
    with snapshots.changing(code) as snapshot:
        require_organiser(snapshot, player)
        yield snapshot


def configure(snapshot: TournamentSnapshot, choices: Mapping[str, object]) -> None:
    if snapshot.tournament.phase != "entry":
        raise Refused(_("The options cannot change once the tournament has begun."))
    snapshots.update(snapshot, **choices)


def start(snapshot: TournamentSnapshot, stage_shown: int | None) -> None:
    """Begin the first round, or end a break or a wait. A second press finds nothing to start."""
    tournament = snapshot.tournament
    require_unfinished(snapshot)
    if stage_shown not in (None, tournament.stage):
        return
    if tournament.playing:
        if tournament.waiting:
            resume(snapshot)
        return
    if tournament.phase == "entry":
        _require_a_field(snapshot)
    elif absences.most_have_gone(snapshot):
        absences.stop_expecting_the_gone(snapshot)
    stages.begin_next(snapshot)


def pause(snapshot: TournamentSnapshot) -> None:
    _require_under_way(snapshot)
    if not snapshot.tournament.paused:
        stages.hold(snapshot, "paused")


def resume(snapshot: TournamentSnapshot) -> None:
    """End a pause, or go on without those for whom it is waiting."""
    _require_under_way(snapshot)
    if snapshot.tournament.waiting:
        absences.stop_expecting_the_gone(snapshot)
    if snapshot.tournament.paused or snapshot.tournament.waiting:
        stages.hold(snapshot, None)


def end_table(snapshot: TournamentSnapshot, room: str) -> None:
    """A table that has ended by itself meanwhile is left as it is."""
    heat = next((each for each in snapshot.heats if each.room == room), None)
    if heat is None:
        raise Refused(_("This tournament has no such table."))
    if not (heat.match or heat.over):
        raise Refused(_("That table has not dealt yet. It will in a moment."))
    heats.play_out([heat])


def call_off(snapshot: TournamentSnapshot) -> None:
    if not snapshot.tournament.called_off:
        require_unfinished(snapshot)
        stages.call_off(snapshot)


def require_unfinished(snapshot: TournamentSnapshot) -> None:
    if snapshot.tournament.phase == "finished":
        raise Refused(_("This tournament is over."))


def _require_under_way(snapshot: TournamentSnapshot) -> None:
    require_unfinished(snapshot)
    if snapshot.tournament.phase == "entry":
        raise Refused(_("The tournament has not begun."))


def _require_a_field(snapshot: TournamentSnapshot) -> None:
    if len(snapshot.eligible) < limits.FEWEST_ENTRANTS:
        too_few = ngettext(
            "A tournament needs at least %(count)d person.",
            "A tournament needs at least %(count)d people.",
            limits.FEWEST_ENTRANTS,
        )
        raise Refused(too_few % {"count": limits.FEWEST_ENTRANTS})
    if len(attendance.present(snapshot)) < 2:
        raise Refused(_("Too few are online to fill a table. Ask everyone to open their page."))
