"""Each account's statistics and rivalries, derived from its records."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from accounts import made_up_names
from accounts.locks import players_fixed
from accounts.models import Player
from games.history.facts import facts_of
from games.history.summary import FORMAT, Summary, companies_of
from games.models import Match, Participant, Rivalry, Statistics
from games.services.followers import Bookmark, Follower, stored_row

Rivalries = dict[tuple[int, str], Rivalry]
"""By opponent and company."""


class StatisticsFollower(Follower):
    name = "statistics"
    summary: Summary

    @classmethod
    def stored_count(cls, player: OuterRef) -> "Subquery[Any]":
        return Subquery(Statistics.objects.filter(player=player).values("played"))

    @classmethod
    def delete_all(cls) -> None:
        _discard(Statistics.objects.all())

    @classmethod
    def sweep(cls) -> None:
        # A guest who merged while a match with them was being counted leaves a rivalry with nobody.
        stranded = Rivalry.objects.filter(~Exists(Player.objects.filter(pk=OuterRef("opponent"))))
        _discard(Statistics.objects.filter(pk__in=stranded.values("statistics")))
        super().sweep()

    def load(self) -> Bookmark | None:
        self._added: Rivalries = defaultdict(Rivalry)
        stored = self._stored = stored_row(Statistics, self.player_id)
        if stored is None or stored.summary["format"] != FORMAT:
            return None
        self.summary = msgspec.convert(stored.summary, Summary, str_keys=True)
        return Bookmark(stored.played, stored.counted_until)

    def start_again(self) -> None:
        if self._stored:
            _discard(self._unchanged(self._stored))
        self._stored, self.summary = None, Summary()

    def add(self, match: Match, own: Participant, everyone: Sequence[Participant]) -> None:
        bots = {other.seat: other.bot for other in everyone if other.bot}
        self.summary.add(facts_of(match.record), own.seat, match.rules, match.finished_at, bots)
        for other in everyone:
            if other.player_id is not None and other.player_id != self.player_id:
                for company in companies_of(with_bots=bool(bots)):
                    rivalry = self._added[other.player_id, company]
                    rivalry.matches += 1
                    rivalry.lost += own.lost
                    rivalry.opponent_lost += other.lost
                    masked = match.among_strangers or other.entered_as in made_up_names.KEYS
                    rivalry.met_by_name |= not masked

    def save(self, last: Participant) -> bool:
        fields = {
            "played": self.counted,
            "counted_until": last.finished_at,
            "summary": msgspec.to_builtins(self.summary, str_keys=True),
        }
        stored = self._stored
        if stored is None:
            stored = Statistics.objects.create(player_id=self.player_id, **fields)
        elif not self._unchanged(stored).update(**fields):
            return False
        _add_rivalries(stored, self._added)
        return True

    @staticmethod
    def _unchanged(stored: Statistics) -> QuerySet[Statistics]:
        return Statistics.objects.filter(pk=stored.pk, played=stored.played)


def forget_rivals_of(guest: Player) -> list[int]:
    """Drop the statistics that know `guest`, who is becoming someone else. Returns whose."""
    knowing = Statistics.objects.filter(rivalries__opponent=guest)
    players = list(knowing.values_list("player", flat=True))
    knowing.delete()
    return players


def _discard(statistics: QuerySet[Statistics]) -> None:
    """Locked first, or a count that is being saved could leave a rivalry pointing at nothing."""
    if statistics.exists():
        with players_fixed():
            list(statistics.select_for_update().order_by("pk").values_list("pk"))
            statistics.only("pk").delete()


def _add_rivalries(statistics: Statistics, rivalries: Rivalries) -> None:
    for earlier in statistics.rivalries.filter(opponent__in={each for each, _ in rivalries}):
        if rivalry := rivalries.get((earlier.opponent_id, earlier.company)):
            rivalry.matches += earlier.matches
            rivalry.lost += earlier.lost
            rivalry.opponent_lost += earlier.opponent_lost
            rivalry.met_by_name |= earlier.met_by_name
    for (opponent_id, company), rivalry in rivalries.items():
        rivalry.statistics, rivalry.opponent_id, rivalry.company = statistics, opponent_id, company
    Rivalry.objects.bulk_create(
        rivalries.values(),
        update_conflicts=True,
        unique_fields=["statistics", "opponent", "company"],
        update_fields=["matches", "lost", "opponent_lost", "met_by_name"],
    )
