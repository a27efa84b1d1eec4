"""How duels stand. Only their matches and showdowns say, so a crash loses nothing."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet
from more_itertools import chunked

from core.prepared import prepared
from games.models import Match
from games.table.duels import CHALLENGER, Score
from ladder.models import Duel, Showdown

DUELS_PER_QUERY = 512


class Scored(NamedTuple):
    duel: Duel
    score: Score
    ended_at: datetime | None = None
    """None until it has an outcome."""

    @property
    def starred(self) -> bool:
        duel = self.duel
        return self.score.star or bool(duel.guess and duel.guess == duel.habits.tell)


def scored(duels: Iterable[Duel], *, until: datetime | None = None) -> list[Scored]:
    """`until` gives the scores as they were at that moment."""
    return [each for batch in chunked(duels, DUELS_PER_QUERY) for each in _scored(batch, until)]


def standing_of(duel: Duel, *, until: datetime | None = None) -> Scored:
    found = scored(Duel.objects.filter(pk=duel.pk), until=until)
    return found[0] if found else Scored(duel, Score())


def _scored(duels: list[Duel], until: datetime | None) -> list[Scored]:
    matches = _matches([each.occasion for each in duels], until)
    by_occasion = {occasion: tally for occasion, *tally in matches}
    by_duel = {duel: tally for duel, *tally in _showdowns([each.pk for each in duels], until)}

    def score(duel: Duel) -> Scored:
        played, lost, forfeits, last_match = by_occasion.get(duel.occasion, (0, 0, 0, None))
        called, passes, last_showdown = by_duel.get(duel.pk, (0, 0, None))
        misses = called - passes
        score = Score(played - lost, lost + misses, forfeits > 0, misses, passes > 0)
        ended_at = max(filter(None, [last_match, last_showdown])) if score.outcome else None
        return Scored(duel, score, ended_at)

    return [score(duel) for duel in duels]


@prepared
def _matches(occasions: list[str], until: datetime | None) -> QuerySet[Match, Any]:
    matches = Match.objects.filter(_finished_by(until), occasion__in=occasions)
    return matches.values_list("occasion").annotate(
        played=Count("*"),
        lost=Count("pk", filter=Q(loser=CHALLENGER)),
        forfeits=Count("played_out_loser"),
        latest=Max("finished_at"),
    )


@prepared
def _showdowns(duels: list[int], until: datetime | None) -> QuerySet[Showdown, Any]:
    showdowns = Showdown.objects.filter(_finished_by(until), duel__in=duels)
    return showdowns.values_list("duel").annotate(
        called=Count("*"), passes=Count("pk", filter=Q(passed=True)), latest=Max("finished_at")
    )


def _finished_by(until: datetime | None) -> Q:
    return Q(finished_at__lte=until) if until else Q()
