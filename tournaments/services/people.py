"""Carries changes to a player through to their tournaments.

All of this runs in `changing_players`, so no tournament is being changed meanwhile. `games` sees to
their seats.
"""

from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from tournaments.models import Entrant, Tournament
from tournaments.services import heats


def refresh(player: Player) -> None:
    """Sheets hold their avatar, and whether they are banned."""
    Tournament.objects.of(player).update(revision=F("revision") + 1)


def merge(guest: Player, player: Player) -> None:
    refresh(guest)
    for entry in guest.entries.filter(superseded=False):
        if twin := player.entries.filter(tournament=entry.tournament_id, superseded=False).first():
            _supersede(_weaker(of_guest=entry, of_account=twin))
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


def _weaker(*, of_guest: Entrant, of_account: Entrant) -> Entrant:
    """The entry that has sat at fewer tables, or else the account's.

    If the two have met it is the guest's, as that table and its record keep the account's seat.
    """
    if of_guest.removed != of_account.removed:
        return of_guest if of_guest.removed else of_account
    guests, accounts = (
        set(each.chairs.filter(sat_out=False).values_list("heat", flat=True))
        for each in (of_guest, of_account)
    )
    return of_guest if guests & accounts or len(guests) < len(accounts) else of_account


def _supersede(entry: Entrant) -> None:
    Entrant.objects.filter(pk=entry.pk).update(superseded=True)
    if chair := entry.chairs.filter(heat__stage=entry.tournament.stage).first():
        heats.unseat(chair.heat.room, entry.pk)
