"""Reads one board of ratings. Each query names the edition on show, so none sees half of a swap.

The rank that is shown is one more than the number of listed players with a higher rating, so equal
ratings share one, and ranks close up the moment that someone leaves.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any, Self

from django.core.exceptions import BadRequest
from django.core.paginator import Page
from django.db.models import Case, Count, OuterRef, Q, QuerySet, Subquery, When, Window
from django.db.models.functions import Coalesce, Rank
from django.http import QueryDict

from accounts.models import Player
from core.prepared import prepared
from games.models import Participant
from leaderboard import rows
from leaderboard.models import BoardEntry, Edition
from leaderboard.rating import Mode, Period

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

    def page(self, number: str | None) -> "Page[rows.Row]":
        """The nearest page that there is to `number`."""
        board = self.mode, self.period
        return rows.page_of(sum(_size(*board)), number, partial(_ranked, *board))

    def standing_of(self, player: Player | None) -> BoardEntry:
        """A blank one, for whoever has no counted match here."""
        own = _standing(player.pk, self.mode, self.period) if player else ()
        return next(iter(own), BoardEntry(matches=0, opponents=0))

    def lags_behind(self, player: Player) -> bool:
        """Whether they have finished a match that may count here since the edition on show."""
        return bool(_seat_since_edition(player.pk, bluff=self.mode is Mode.BLUFF))


def standings_of(player: Player | int) -> QuerySet[BoardEntry]:
    """One for each board where they have a score. Its `shared_rank` is None unless listed."""
    board = {field: OuterRef(field) for field in ("edition", "mode", "period")}
    higher = BoardEntry.objects.filter(_LISTED, **board, rating__gt=OuterRef("rating"))
    ahead = Subquery(higher.values("edition").annotate(count=Count("*")).values("count"))
    own = BoardEntry.objects.filter(edition=Edition.published(), player=player)
    return own.annotate(shared_rank=Case(When(_LISTED, then=Coalesce(ahead, 0) + 1)))


def _listed(mode: str, period: str) -> QuerySet[BoardEntry]:
    return BoardEntry.objects.filter(_LISTED, edition=Edition.published(), mode=mode, period=period)


@prepared
def _size(mode: str, period: str) -> QuerySet[BoardEntry, int]:
    counted = _listed(mode, period).values("edition").annotate(count=Count("*"))
    return counted.values_list("count", flat=True)


@prepared
def _ranked(mode: str, period: str, *, start: int, stop: int) -> QuerySet[BoardEntry, Any]:
    ranked = _listed(mode, period).annotate(shared_rank=Window(Rank(), order_by="-rating"))
    return rows.as_rows(ranked.order_by("position"), "rating", "matches")[start:stop]


@prepared
def _standing(player: int, mode: str, period: str) -> QuerySet[BoardEntry]:
    return standings_of(player).filter(mode=mode, period=period)


@prepared
def _seat_since_edition(player: int, *, bluff: bool) -> QuerySet[Participant, int]:
    computed_at = Subquery(Edition.published().values("computed_at"))
    seats = Participant.objects.filter(
        player=player,
        match__all_accounts_present=True,
        match__bluff=bluff,
        finished_at__gt=Coalesce(computed_at, datetime.fromtimestamp(0, UTC)),
    )
    return seats.values_list("pk", flat=True)[:1]
