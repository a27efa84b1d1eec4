"""Reads one board of ratings. Each query names the edition on show, so none sees half of a swap.

The rank that is shown is one more than the number of listed players with a higher rating, so equal
ratings share one, and ranks close up the moment that someone leaves.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self, TypedDict

from django.core.exceptions import BadRequest
from django.core.paginator import Page, Paginator
from django.db.models import Case, Count, OuterRef, Q, QuerySet, Subquery, When, Window
from django.db.models.functions import Coalesce, Rank
from django.http import QueryDict

from accounts.models import Player
from leaderboard.models import BoardEntry, Edition
from leaderboard.rating import Mode, Period

if TYPE_CHECKING:
    from django_stubs_ext import WithAnnotations

    class SharedRank(TypedDict):
        shared_rank: int

    Ranked = WithAnnotations[BoardEntry, SharedRank]

PLACES_PER_PAGE = 100
PODIUM_STEPS = 3
# Someone who has just gone private, or been banned, does not wait for the next edition.
_LISTED = Q(position__isnull=False, player__private=False, player__banned=False)


@dataclass(frozen=True)
class Board:
    mode: Mode = Mode.BLIND
    period: Period = Period.RECENT

    @classmethod
    def asked_for(cls, query: QueryDict) -> Self:
        try:
            return cls(
                Mode(query.get("mode") or cls.mode), Period(query.get("period") or cls.period)
            )
        except ValueError:
            raise BadRequest("mode must be blind or bluff, and period 30d or all.") from None

    def page(self, number: str | None) -> "Page[Ranked]":
        """The nearest page that there is to `number`."""
        entries = (
            self._standings()
            .filter(_LISTED)
            .annotate(shared_rank=Window(Rank(), order_by="-rating"))
            .select_related("player__user")
            .order_by("position")
        )
        return Paginator(entries, PLACES_PER_PAGE).get_page(number)

    def standing_of(self, player: Player | None) -> BoardEntry:
        """A blank one, for whoever has no counted match here."""
        own = standings_of(player).filter(mode=self.mode, period=self.period) if player else ()
        return next(iter(own), BoardEntry(matches=0, opponents=0))

    def lags_behind(self, player: Player) -> bool:
        """Whether they have finished a match that may count here since the edition on show."""
        seats = player.participations.filter(
            match__all_accounts_present=True, match__bluff=self.mode is Mode.BLUFF
        )
        if edition := Edition.published().first():
            seats = seats.filter(finished_at__gt=edition.computed_at)
        return seats.exists()

    def _standings(self) -> QuerySet[BoardEntry]:
        return BoardEntry.objects.filter(
            edition=Edition.published(), mode=self.mode, period=self.period
        )


def standings_of(player: Player) -> QuerySet[BoardEntry]:
    """One for each board where they have a score. Its `shared_rank` is None unless listed."""
    board = {field: OuterRef(field) for field in ("edition", "mode", "period")}
    higher = BoardEntry.objects.filter(_LISTED, **board, rating__gt=OuterRef("rating"))
    ahead = Subquery(higher.values("edition").annotate(count=Count("*")).values("count"))
    own = BoardEntry.objects.filter(edition=Edition.published(), player=player)
    return own.annotate(shared_rank=Case(When(_LISTED, then=Coalesce(ahead, 0) + 1)))
