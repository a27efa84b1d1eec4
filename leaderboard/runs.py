"""What the gauntlet's boards are computed from: each player's best run."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime

from django.db.models import Count, Max, QuerySet, Sum
from more_itertools import chunked

from games.models import Match
from games.table.duels import CHALLENGER, WINS_NEEDED
from ladder import gauntlet
from ladder.gauntlet import Result
from ladder.models import Duel, Run, Showdown
from leaderboard import weeks

# Each fetch lets other threads run, and bounds the duels that are in memory.
RUNS_PER_FETCH = 100


def of_accounts() -> QuerySet[Run]:
    return Run.objects.filter(player__user__isnull=False)


def begun_in(week: date | None, runs: QuerySet[Run]) -> QuerySet[Run]:
    """All of them, for no week."""
    if week is None:
        return runs
    return runs.filter(started_at__gte=weeks.start_of(week), started_at__lt=weeks.end_of(week))


def results(runs: QuerySet[Run], *, until: datetime | None = None) -> Iterator[Result]:
    for batch in chunked(list(runs.values_list("pk", flat=True)), RUNS_PER_FETCH):
        yield from gauntlet.results(Run.objects.filter(pk__in=batch), until=until)


def score(result: Result) -> tuple[int, int]:
    """The greater is the better. Runs with the same share a place."""
    return result.beaten, -result.lost


def best_of_each(found: Iterable[Result]) -> dict[int, Result]:
    """By player, of those who beat anyone. Of a player's equal runs, the first to get there."""
    scoring = sorted((each for each in found if each.beaten), key=lambda it: it.run.started_at)
    best: dict[int, Result] = {}
    for each in sorted(scoring, key=score, reverse=True):
        best.setdefault(each.run.player_id, each)
    return best


def figures() -> tuple[int | None, ...]:
    """They change when an account beats a stranger, or takes over a guest's run that has."""
    duels = Duel.objects.filter(run__in=of_accounts())
    by_matches = (
        Match.objects.filter(occasion__in=duels.values("occasion"))
        .exclude(loser=CHALLENGER)
        .values("occasion")
        .annotate(wins=Count("pk"), last=Max("pk"))
        .filter(wins__gte=WINS_NEEDED)
    )
    by_showdown = Showdown.objects.filter(duel__in=duels, passed=True)
    return (
        *by_matches.aggregate(duels=Count("last"), ids=Sum("last")).values(),
        *by_showdown.aggregate(duels=Count("pk"), ids=Sum("pk")).values(),
    )
