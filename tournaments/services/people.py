"""Carries changes to a player through to their tournaments.

All of this runs in `changing_players`, so no tournament is being changed meanwhile. `games` sees to
their seats.
"""

from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from tournaments.models import Entrant, Tournament


def refresh(player: Player) -> None:
    """Sheets hold their avatar, and whether they are banned."""
    Tournament.objects.of(player).update(revision=F("revision") + 1)


def merge(guest: Player, player: Player) -> None:
    """Where both have entered, the one who has sat at more tables goes on, or else the guest."""

    def claim(entry: Entrant) -> tuple[bool, int]:
        return not entry.removed, entry.chairs.filter(sat_out=False).count()

    refresh(guest)
    for entry in guest.entries.filter(superseded=False):
        if twin := player.entries.filter(tournament=entry.tournament_id, superseded=False).first():
            Entrant.objects.filter(pk=min(twin, entry, key=claim).pk).update(superseded=True)
    guest.entries.update(player=player)
    guest.tournaments.update(organiser=player)


def expel(player: Player) -> None:
    """A title is their text. A tournament that they have not begun, nobody else can."""
    refresh(player)
    player.tournaments.update(title="")
    unbegun = player.tournaments.filter(stage=0, finished_at=None)
    unbegun.update(called_off=True, finished_at=timezone.now())


def forget(player: Player) -> None:
    expel(player)
    player.entries.update(name="", name_key="")
