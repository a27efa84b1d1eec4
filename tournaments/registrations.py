from typing import Any
from uuid import UUID

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import ngettext_lazy

from accounts.export import DOWNLOAD_FIELDS
from accounts.models import Player
from accounts.stakes import STAKES, Stake
from games.models import Match
from games.registries import FORWARDINGS
from games.wording.names import spelled_out
from tournaments.models import Heat, Tournament
from tournaments.services import snapshots
from tournaments.services.snapshots import Entry, TournamentSnapshot

STAKES.add(
    Stake(
        ngettext_lazy("%(count)d tournament organised", "%(count)d tournaments organised", "count"),
        lambda player: player.tournaments.count(),
        much=2,
    )
)
STAKES.add(
    Stake(
        ngettext_lazy("%(count)d tournament entered", "%(count)d tournaments entered", "count"),
        lambda player: player.entries.filter(superseded=False).count(),
    )
)


@FORWARDINGS.add
def tournament_behind(code: str, screen: bool) -> str | None:
    """For its own code, and for those of its tables once they have closed."""
    heats = Heat.objects.filter(room=code).values("tournament")
    found = Tournament.objects.filter(Q(code=code) | Q(pk__in=heats)).first()
    route = "tournaments:projector" if screen else "tournaments:page"
    return reverse(route, args=[found.code]) if found else None


@DOWNLOAD_FIELDS.add
def add_to_download(player: Player) -> dict[str, Any]:
    theirs = Tournament.objects.of(player).order_by("created_at").values_list("code", flat=True)
    crowning = Match.objects.filter(participants__player=player, participants__crown__isnull=False)
    return {
        "tournaments": [_tournament(snapshots.current(code), player) for code in theirs],
        "tournament_claims": [
            {"code": it.entrant.tournament.code, "refused": it.refused}
            for it in player.entry_claims.select_related("entrant__tournament").order_by("pk")
        ],
        "moved_entries": list(player.former_entries.values_list("tournament__code", flat=True)),
        "crowns": list(crowning.order_by("finished_at").values_list("public_id", flat=True)),
    }


def _tournament(snapshot: TournamentSnapshot, player: Player) -> dict[str, Any]:
    tournament = snapshot.tournament
    title = tournament.title if tournament.is_organised_by(player.pk) else tournament.shown_title
    seats = player.participations.filter(match__occasion=tournament.occasion)
    played = set(seats.values_list("match__public_id", flat=True))
    return {
        "code": tournament.code,
        "series": tournament.series,
        "title": title or None,
        "created_at": tournament.created_at,
        "phase": tournament.phase,
        "organiser": tournament.is_organised_by(player.pk),
        "entries": [
            _entry(snapshot, it, played)
            for it in snapshot.entries.values()
            if it.player == player.pk
        ],
    }


def _entry(snapshot: TournamentSnapshot, entry: Entry, played: set[UUID]) -> dict[str, Any]:
    """A claimed entry's earlier matches are another player's, so only those `played` are listed."""
    return {
        "name": entry.typed or spelled_out(entry.alias),
        "points": sum(filter(None, snapshot.points_by_round(entry.id))),
        "removed": entry.removed,
        "withdrawn": entry.withdrawn,
        "earlier": entry.earlier._asdict(),
        "champion": entry.id == snapshot.tournament.champion_id,
        "matches": [
            it.match for it in snapshot.heats if it.match in played and entry.id in it.seated
        ],
    }
