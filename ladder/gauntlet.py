"""The gauntlet: a run of duels against ever harder strangers, until one is lost."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import chain
from random import SystemRandom
from typing import NamedTuple

from django.db.models import QuerySet
from more_itertools import chunked

from accounts.models import Player
from core.prepared import prepared
from ladder import tables
from ladder.models import Duel, Run
from ladder.scores import Scored, scored

RUNS_PER_QUERY = 128


class Result(NamedTuple):
    run: Run
    beaten: int
    lost: int
    """Lives lost to the strangers who were beaten, so going on never makes a result worse."""
    reached_at: datetime | None
    """When the last of them was."""
    over: bool


def results(runs: Iterable[Run], *, until: datetime | None = None) -> list[Result]:
    """`until` gives them as they were at that moment."""
    found, duels = list(runs), defaultdict(list)
    batches = chunked((run.pk for run in found), RUNS_PER_QUERY)
    played = chain.from_iterable(map(_duels_of, batches))
    for each in scored(played, until=until):
        duels[each.duel.run_id].append(each)
    return [result_of(run, duels[run.pk]) for run in found]


def result_of(run: Run, duels: list[Scored]) -> Result:
    won = [each for each in duels if each.score.outcome == "won"]
    over = not run.current or any(each.score.outcome == "lost" for each in duels)
    lost = sum(each.score.lost for each in won)
    return Result(run, len(won), lost, won[-1].ended_at if won else None, over)


def latest_of(player: Player | None) -> tuple[Result | None, list[Scored]]:
    """Their run that is going on or was the last to, and its duels."""
    if player is None or not (runs := _current(player.pk)):
        return None, []
    duels = scored(_duels_of([runs[0].pk]))
    return result_of(runs[0], duels), duels


def under_way(player: Player | None) -> Result | None:
    result, _ = latest_of(player)
    return result if result and not result.over else None


def best_of(player: Player | None) -> int:
    return max((each.beaten for each in results(player.runs.all())), default=0) if player else 0


def next_duel(player: Player) -> str:
    """The code of the table to go to."""
    with tables.one_request_at_a_time(player):
        result, duels = latest_of(player)
        if result is None or result.over:
            player.runs.filter(current=True).update(current=False)
            result, duels = result_of(player.runs.create(), []), []
        if duels and not duels[-1].score.outcome:
            return tables.resume(duels[-1])
        duel = Duel(player=player, run=result.run, rung_number=result.beaten + 1)
        return tables.begin(duel, duel.rung.draw_habits(SystemRandom()))


def hand_over(guest: Player, player: Player) -> None:
    """The account keeps both runs. Only the one that is still going, and further on, goes on."""

    def distance(runner: Player) -> tuple[int, ...]:
        result, duels = latest_of(runner)
        if result is None:
            return ()
        return not result.over, result.beaten, -result.lost, sum(it.score.took for it in duels)

    behind = player if distance(guest) > distance(player) else guest
    for duel, score, _ in latest_of(behind)[1]:
        if not score.outcome:
            tables.close(duel)
    behind.runs.update(current=False)
    guest.runs.update(player=player)


@prepared
def _current(player: int) -> QuerySet[Run]:
    return Run.objects.filter(player=player, current=True)


@prepared
def _duels_of(runs: list[int]) -> QuerySet[Duel]:
    return Duel.objects.filter(run__in=runs)
