"""Reads one of the gauntlet's boards. Equal runs share a rank, and the earlier is listed first."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, Self

from django.core.exceptions import BadRequest
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet, Window
from django.db.models.functions import Rank
from django.http import QueryDict
from django.utils import timezone

from accounts.models import Player
from ladder.gauntlet import Result
from leaderboard import boards, runs, weeks, winners
from leaderboard.models import Edition, GauntletEntry, WeekWinner

if TYPE_CHECKING:
    from django_stubs_ext import WithAnnotations

    Ranked = WithAnnotations[GauntletEntry, boards.SharedRank]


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
        return list(winners.of_week(week - weeks.WEEK)) if (week := self.week) else []

    def ranked(self) -> "QuerySet[Ranked]":
        return (
            self._listed()
            .annotate(shared_rank=Window(Rank(), order_by=("-beaten", "lost")))
            .select_related("player__user")
            .order_by("-beaten", "lost", "reached_at", "player")
        )

    def page(self, number: str | None) -> "Page[Ranked]":
        """The nearest page that there is to `number`."""
        return Paginator(self.ranked(), boards.PLACES_PER_PAGE).get_page(number)

    def standing_of(self, player: Player | None) -> Standing | None:
        """None for whoever has beaten nobody here."""
        if player is None:
            return None
        found = runs.results(runs.begun_in(self.week, player.runs.all()))
        if (best := runs.best_of_each(found).get(player.pk)) is None:
            return None
        others = self._listed().exclude(player=player)
        ahead = others.filter(Q(beaten__gt=best.beaten) | Q(beaten=best.beaten, lost__lt=best.lost))
        listed = not (player.is_guest or player.private or player.banned)
        shown = self._listed().filter(player=player, beaten=best.beaten, lost=best.lost)
        return Standing(
            beaten=best.beaten,
            lost=best.lost,
            rank=ahead.count() + 1,
            players=others.count() + 1,
            listed=listed,
            lagging=listed and not shown.exists(),
        )

    def _listed(self) -> QuerySet[GauntletEntry]:
        """Someone who has just gone private, or been banned, does not wait for the next edition."""
        return GauntletEntry.objects.filter(
            edition=Edition.published(), week=self.week, player__private=False, player__banned=False
        )
