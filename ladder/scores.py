"""How duels stand. Only the records say, so a crash after a last draw loses nothing."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from games.models import Match
from games.table.duels import CHALLENGER, Score
from ladder.models import Duel


class Scored(NamedTuple):
    duel: Duel
    score: Score


def scored(duels: QuerySet[Duel], *, until: datetime | None = None) -> list[Scored]:
    """`until` gives the scores as they were at that moment."""
    matches = Match.objects.filter(occasion__in=duels.values("occasion"))
    if until:
        matches = matches.filter(finished_at__lte=until)
    tallies = matches.values_list("occasion").annotate(
        won=Count("pk", filter=~Q(loser=CHALLENGER)),
        lost=Count("pk", filter=Q(loser=CHALLENGER)),
        forfeits=Count("played_out_loser"),
    )
    scores = {each: Score(won, lost, forfeits > 0) for each, won, lost, forfeits in tallies}
    return [Scored(duel, scores.get(duel.occasion, Score())) for duel in duels]


def score_of(duel: Duel, *, until: datetime | None = None) -> Score:
    found = scored(Duel.objects.filter(pk=duel.pk), until=until)
    return found[0].score if found else Score()
