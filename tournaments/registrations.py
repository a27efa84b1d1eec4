from typing import Any

from django.db.models import Q
from django.urls import reverse

from accounts.export import DOWNLOAD_FIELDS
from accounts.models import Player
from games.models import Match
from games.registries import FORWARDINGS
from games.wording.names import spelled_out
from tournaments.models import Heat, Tournament
from tournaments.services import snapshots
from tournaments.services.snapshots import Entry, TournamentSnapshot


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
        "crowns": list(crowning.order_by("finished_at").values_list("public_id", flat=True)),
    }


def _tournament(snapshot: TournamentSnapshot, player: Player) -> dict[str, Any]:
    tournament = snapshot.tournament
    title = tournament.title if tournament.is_organised_by(player.pk) else tournament.shown_title
    return {
        "code": tournament.code,
        "title": title or None,
        "created_at": tournament.created_at,
        "phase": tournament.phase,
        "organiser": tournament.is_organised_by(player.pk),
        "entries": [
            _entry(snapshot, it) for it in snapshot.entries.values() if it.player == player.pk
        ],
    }


def _entry(snapshot: TournamentSnapshot, entry: Entry) -> dict[str, Any]:
    return {
        "name": entry.typed or spelled_out(entry.alias),
        "points": sum(filter(None, snapshot.points_by_round(entry.id))),
        "removed": entry.removed,
        "champion": entry.id == snapshot.tournament.champion_id,
        "matches": [it.match for it in snapshot.heats if it.result and entry.id in it.seated],
    }
