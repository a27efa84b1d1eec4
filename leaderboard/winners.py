"""Names each week's winners: whoever was first on its board when the week ended.

So a run that is still going counts for those it had beaten by then, however late this is worked
out. Equal runs all win. Anyone who is not listed, being a guest, private or banned, is passed over.
"""

from datetime import UTC, date, datetime

from django.db.models import Max, QuerySet

from accounts.locks import players_fixed
from accounts.models import Player
from ladder.models import Run
from leaderboard import runs, weeks
from leaderboard.models import ClosedWeek, WeekWinner
from leaderboard.signals import week_won

MOST_NAMED = 10


def close_past_weeks(now: datetime) -> None:
    """Oldest first. A week in which nobody ran needs no row, so an idle site writes nothing."""
    waiting = Run.objects.filter(started_at__lt=weeks.start_of(weeks.week_of(now)))
    if latest := ClosedWeek.objects.aggregate(latest=Max("monday"))["latest"]:
        waiting = waiting.filter(started_at__gte=weeks.end_of(latest))
    for start in list(waiting.datetimes("started_at", "week", tzinfo=UTC)):
        _close(start.date())


def of_week(week: date) -> QuerySet[WeekWinner]:
    """Those who may be named today. A larger tie than `MOST_NAMED` is cut short."""
    winners = WeekWinner.objects.filter(week=week, player__private=False, player__banned=False)
    return winners.select_related("player__user").order_by("pk")[:MOST_NAMED]


def _close(week: date) -> None:
    found = runs.results(runs.begun_in(week, runs.of_accounts()), until=weeks.end_of(week))
    best = runs.best_of_each(found)
    with players_fixed():
        closed, is_new = ClosedWeek.objects.get_or_create(monday=week)
        if not is_new:
            return
        ran = runs.begun_in(week, runs.of_accounts()).values("player")
        public = Player.objects.filter(pk__in=ran, private=False, banned=False)
        listed = [best[pk] for pk in public.values_list("pk", flat=True) if pk in best]
        top = max(map(runs.score, listed), default=None)
        for each in listed:
            if runs.score(each) == top:
                winner = closed.winners.create(player_id=each.run.player_id, beaten=each.beaten)
                week_won.send(WeekWinner, winner=winner)
