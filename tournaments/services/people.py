"""Carries changes to a player through to their tournaments.

All of this runs in `changing_players`, so no tournament is being changed meanwhile. `games` sees to
who holds their seats.
"""

from django.db.models import F, Q
from django.utils import timezone

from accounts import made_up_names
from accounts.models import Player
from accounts.names import key_of
from games.services import entered_names
from tournaments.models import Entrant, Tournament
from tournaments.services import heats, naming, snapshots


def refresh(player: Player) -> None:
    """Snapshots hold their avatar, and whether they are banned, and their claims."""
    claimed = Q(pk__in=player.entry_claims.values("entrant__tournament"))
    left = Q(pk__in=player.former_entries.values("tournament"))
    theirs = Tournament.objects.of(player) | Tournament.objects.filter(claimed | left)
    if theirs.update(revision=F("revision") + 1):
        snapshots.announce(*theirs.values_list("occasion", flat=True))


def merge(guest: Player, player: Player) -> None:
    refresh(guest)
    for entry in guest.entries.filter(superseded=False):
        if twin := player.entries.filter(tournament=entry.tournament_id, superseded=False).first():
            _supersede(_weaker(of_guest=entry, of_account=twin))
    guest.entries.update(player=player)
    guest.former_entries.update(former_player=player)
    guest.tournaments.update(organiser=player)
    # A player has one claim in a tournament at most.
    claimed = player.entry_claims.values("entrant__tournament")
    guest.entry_claims.exclude(entrant__tournament__in=claimed).update(player=player)


def replace_name(player: Player, old: str, new: str) -> None:
    """As an entry or a title, and at the tables and in the records of their tournaments."""
    refresh(player)
    key = key_of(old)
    for entry in player.entries.filter(name_key=key).exclude(name=""):
        entry.name = naming.numbered_if_taken(entry.tournament, new, but_for=entry.pk)
        entry.save(update_fields=["name", "name_key"])
    player.tournaments.filter(title=old).update(title=new)
    entered_names.rewrite(player, lambda name: new if key_of(name) == key else name)


def expel(player: Player) -> None:
    """All that they typed goes. A tournament that they have not begun, nobody else can."""
    refresh(player)
    player.entry_claims.all().delete()
    player.tournaments.update(title="")
    player.entries.update(name="", name_key="")
    entered_names.rewrite(player, lambda name: name if name in made_up_names.KEYS else player.alias)
    unbegun = player.tournaments.filter(stage=0, finished_at=None)
    unbegun.update(called_off=True, finished_at=timezone.now())


def forget(player: Player) -> None:
    expel(player)
    player.entries.update(alias="")


def _weaker(*, of_guest: Entrant, of_account: Entrant) -> Entrant:
    """The entry that has sat at fewer tables, or else the account's.

    If the two have met it is the guest's, as that table and its record keep the account's seat.
    """
    if of_guest.removed != of_account.removed:
        return of_guest if of_guest.removed else of_account
    if of_guest.withdrawn != of_account.withdrawn:
        return of_guest if of_guest.withdrawn else of_account
    guests, accounts = (
        set(each.heat_seats.filter(sat_out=False).values_list("heat", flat=True))
        for each in (of_guest, of_account)
    )
    return of_guest if guests & accounts or len(guests) < len(accounts) else of_account


def _supersede(entry: Entrant) -> None:
    Entrant.objects.filter(pk=entry.pk).update(superseded=True)
    if heat_seat := entry.heat_seats.filter(heat__stage=entry.tournament.stage).first():
        heats.unseat(heat_seat.heat.room, entry.pk)
