"""How duels stand. Only their matches and showdowns say, so a crash loses nothing."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from games.models import Match
from games.table.duels import CHALLENGER, Score
from ladder.models import Duel, Showdown


class Scored(NamedTuple):
    duel: Duel
    score: Score
    ended_at: datetime | None = None
    """None until it has an outcome."""

    @property
    def starred(self) -> bool:
        duel = self.duel
        return self.score.star or bool(duel.guess and duel.guess == duel.habits.tell)


def scored(duels: QuerySet[Duel], *, until: datetime | None = None) -> list[Scored]:
    """`until` gives the scores as they were at that moment."""
    finished = Q(finished_at__lte=until) if until else Q()
    matches = Match.objects.filter(finished, occasion__in=duels.values("occasion"))
    by_occasion = {
        occasion: tally
        for occasion, *tally in matches.values_list("occasion").annotate(
            won=Count("pk", filter=~Q(loser=CHALLENGER)),
            lost=Count("pk", filter=Q(loser=CHALLENGER)),
            forfeits=Count("played_out_loser"),
            latest=Max("finished_at"),
        )
    }
    showdowns = Showdown.objects.filter(finished, duel__in=duels.values("pk"))
    by_duel = {
        duel: tally
        for duel, *tally in showdowns.values_list("duel").annotate(
            passes=Count("pk", filter=Q(passed=True)),
            misses=Count("pk", filter=Q(passed=False)),
            latest=Max("finished_at"),
        )
    }

    def score(duel: Duel) -> Scored:
        won, lost, forfeits, last_match = by_occasion.get(duel.occasion, (0, 0, 0, None))
        passes, misses, last_showdown = by_duel.get(duel.pk, (0, 0, None))
        score = Score(won, lost + misses, forfeits > 0, misses, passes > 0)
        ended_at = max(filter(None, [last_match, last_showdown])) if score.outcome else None
        return Scored(duel, score, ended_at)

    return [score(duel) for duel in duels]


def standing_of(duel: Duel, *, until: datetime | None = None) -> Scored:
    found = scored(Duel.objects.filter(pk=duel.pk), until=until)
    return found[0] if found else Scored(duel, Score())
