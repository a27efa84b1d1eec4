"""Reads one of the gauntlet's boards. Equal runs share a rank, and the earlier is listed first."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from functools import partial
from typing import Any, ClassVar, Self

from django.core.exceptions import BadRequest
from django.core.paginator import Page
from django.db.models import Count, Q, QuerySet, Window
from django.db.models.functions import Rank
from django.http import QueryDict
from django.utils import timezone

from accounts.models import Player
from core.prepared import prepared
from ladder import gauntlet
from ladder.gauntlet import Result
from ladder.models import Run
from leaderboard import rows, runs, weeks, winners
from leaderboard.models import Edition, GauntletEntry, WeekWinner


class Span(StrEnum):
    WEEK = "week"
    ALL = "all"


@dataclass(frozen=True)
class Standing:
    """A player's best run as it is now, among the others as the edition on show has them."""

    beaten: int
    lost: int
    rank: int
    players: int
    """With this one."""
    listed: bool
    """If not, the rank is the one that they would have."""
    lagging: bool
    """They are to be listed with this run, and the edition does not have it yet."""


@dataclass(frozen=True)
class GauntletBoard:
    mode: ClassVar[str] = "gauntlet"
    period: Span = Span.WEEK

    @classmethod
    def asked_for(cls, query: QueryDict) -> Self:
        try:
            return cls(Span(query.get("period") or cls.period))
        except ValueError:
            raise BadRequest("period must be week or all.") from None

    @property
    def week(self) -> date | None:
        """By the clock, so that a new week does not wait for the next edition."""
        return weeks.week_of(timezone.now()) if self.period is Span.WEEK else None

    @property
    def ends_at(self) -> datetime | None:
        return weeks.end_of(week) if (week := self.week) else None

    def leaves_out(self, result: Result | None) -> bool:
        """Whether its run began before this board's week."""
        return result is not None and self.week not in (None, weeks.week_of(result.run.started_at))

    def last_winners(self) -> list[WeekWinner]:
        return _winners(week - weeks.WEEK) if (week := self.week) else []

    def top(self, places: int) -> list[rows.Row]:
        return list(map(rows.Row._make, _ranked(self.week, start=0, stop=places)))

    def page(self, number: str | None) -> "Page[rows.Row]":
        """The nearest page that there is to `number`."""
        week = self.week
        players = sum(count for _, _, count, _ in _scores(week, None))
        return rows.page_of(players, number, partial(_ranked, week))

    def standing_of(self, player: Player | None) -> Standing | None:
        """None for whoever has beaten nobody here."""
        if player is None:
            return None
        found = gauntlet.results(_runs(player.pk, week=self.week))
        if (best := runs.best_of_each(found).get(player.pk)) is None:
            return None
        score = best.beaten, best.lost
        others, ahead, shown = 0, 0, False
        for beaten, lost, count, own in _scores(self.week, player.pk):
            others += count - own
            ahead += count - own if (beaten, -lost) > runs.score(best) else 0
            shown |= own > 0 and (beaten, lost) == score
        listed = not (player.is_guest or player.private or player.banned)
        return Standing(
            *score, rank=ahead + 1, players=others + 1, listed=listed, lagging=listed and not shown
        )


def _listed(week: date | None) -> QuerySet[GauntletEntry]:
    """Someone who has just gone private, or been banned, does not wait for the next edition."""
    return GauntletEntry.objects.filter(
        edition=Edition.published(), week=week, player__private=False, player__banned=False
    )


@prepared
def _ranked(week: date | None, *, start: int, stop: int) -> QuerySet[GauntletEntry, Any]:
    ranked = _listed(week).annotate(shared_rank=Window(Rank(), order_by=("-beaten", "lost")))
    in_order = ranked.order_by("-beaten", "lost", "reached_at", "player")
    return rows.as_rows(in_order, "beaten", "lost")[start:stop]


@prepared
def _scores(week: date | None, player: int | None) -> QuerySet[GauntletEntry, Any]:
    """Each score on the board, how many have it, and whether this player does."""
    own = Count("pk", filter=Q(player=player))
    return _listed(week).values_list("beaten", "lost").annotate(all=Count("*"), own=own)


@prepared
def _runs(player: int, *, week: date | None) -> QuerySet[Run]:
    return runs.begun_in(week, Run.objects.filter(player=player))


_winners = prepared(winners.of_week)
