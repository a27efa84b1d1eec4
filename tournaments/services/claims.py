"""Taking over one's own entry from another device, once the organiser approves.

The entry and its seat move to the claimant. Finished matches stay with whoever played them.
"""

from collections.abc import Collection

from django.utils.translation import gettext as _

from accounts import players
from accounts.models import Player
from core.wording import marked
from tournaments.errors import Refused
from tournaments.models import Claim, Entrant
from tournaments.services import attendance, heats, organising, snapshots
from tournaments.services.snapshots import Entry, EntryClaim, TournamentSnapshot
from tournaments.wording import name_of


def reason_not_to_ask(snapshot: TournamentSnapshot, entry: Entry, player: int | None) -> str | None:
    """In the active language. An entry has one claim at a time, since two would look alike."""
    name = {"name": marked(name_of(entry))}
    if snapshot.tournament.phase == "finished":
        return _("This tournament is over.")
    if not entry.held:
        return _("That person is not in this tournament.")
    if entry.user:
        return _("%(name)s plays with an account. If that is you, sign in.") % name
    if snapshot.entry_of(player):
        return _("You are already in this tournament, under another name.")
    if attendance.is_online(snapshot, entry.id):
        online = _(
            "%(name)s is online on another device. "
            "If that is you, close the game there, and try again in a minute."
        )
        return online % name
    if any(it.entrant == entry.id and it.player != player for it in snapshot.waiting_claims):
        taken = _("Another device has asked to be %(name)s. If that isn’t you, tell the organiser.")
        return taken % name
    return None


def ask(code: str, entrant: int, player: Player) -> None:
    """It replaces any other claim of theirs in this tournament. Raises Refused."""
    with snapshots.changing(code) as snapshot:
        player, entry = players.admit(player), snapshot.entries.get(entrant)
        if entry is None:
            raise Refused(_("That person is not in this tournament."))
        if reason := reason_not_to_ask(snapshot, entry, player.pk):
            raise Refused(reason)
        if any((it.entrant, it.player) == (entrant, player.pk) for it in snapshot.waiting_claims):
            return
        _drop_those_of(snapshot, player)
        Claim.objects.filter(entrant=entrant).delete()
        Claim.objects.create(entrant_id=entrant, player=player)


def take_back(code: str, player: Player | None) -> None:
    """Raises Refused."""
    with snapshots.changing(code) as snapshot:
        if not (player and snapshot.claim_of(player.pk)):
            raise Refused(_no_longer_waiting())
        _drop_those_of(snapshot, player)


def approve(snapshot: TournamentSnapshot, ids: Collection[int]) -> list[str]:
    """Call it in `organising.as_organiser`. Returns why any were left out. Raises Refused."""
    chosen = _waiting(snapshot, ids)
    back = [each for each in chosen if attendance.is_online(snapshot, each.entrant)]
    reasons = [
        _("%(name)s is back online on their own device, so their place stays there.")
        % {"name": marked(name_of(snapshot.entries[each.entrant]))}
        for each in back
    ]
    if back == chosen:
        raise Refused(" ".join(reasons))
    tables = {
        it: snapshot.table_of(snapshot.entries[it.entrant]) for it in chosen if it not in back
    }
    # Rooms are locked in the order of their codes.
    for claim, heat in sorted(tables.items(), key=lambda pair: pair[1].room if pair[1] else ""):
        _move_entry(snapshot, claim)
        if heat:
            heats.hand_over_seat(heat, claim.entrant, Player.objects.get(pk=claim.player))
    return reasons + ([_no_longer_waiting()] if len(chosen) < len(set(ids)) else [])


def refuse(snapshot: TournamentSnapshot, ids: Collection[int]) -> None:
    """Call it in `organising.as_organiser`. Raises Refused."""
    Claim.objects.filter(pk__in=[each.id for each in _waiting(snapshot, ids)]).update(refused=True)


def _waiting(snapshot: TournamentSnapshot, ids: Collection[int]) -> list[EntryClaim]:
    organising.require_unfinished(snapshot)
    if chosen := [each for each in snapshot.waiting_claims if each.id in ids]:
        return chosen
    raise Refused(_no_longer_waiting())


def _move_entry(snapshot: TournamentSnapshot, claim: EntryClaim) -> None:
    """With any that it has superseded, whose points count towards the same row of the series."""
    old = snapshot.entries[claim.entrant].player
    Claim.objects.filter(pk=claim.id).delete()
    Entrant.objects.filter(tournament=snapshot.tournament, player=old).update(player=claim.player)
    Entrant.objects.filter(pk=claim.entrant).update(former_player=old)


def _drop_those_of(snapshot: TournamentSnapshot, player: Player) -> None:
    player.entry_claims.filter(entrant__tournament=snapshot.tournament).delete()


def _no_longer_waiting() -> str:
    return _("That request has already been answered or taken back.")
