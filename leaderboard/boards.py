"""Reads one board. Each query names the edition on show, so none can see half of a swap."""

from dataclasses import dataclass
from typing import Self

from django.core.exceptions import BadRequest
from django.core.paginator import Page, Paginator
from django.db.models import Max, QuerySet
from django.http import QueryDict

from accounts.models import Player
from leaderboard.models import Edition, Standing
from leaderboard.rating import Mode, Period

PLACES_PER_PAGE = 100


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

    def page(self, number: str | None) -> "Page[int]":
        """A page of ranks: the nearest that there is to `number`."""
        last = self._standings().aggregate(last=Max("rank"))["last"] or 0
        return Paginator(range(1, last + 1), PLACES_PER_PAGE).get_page(number)

    def entries(self, page: "Page[int]") -> list[Standing]:
        # Someone who has just gone private, or been banned, does not wait for the next edition.
        return list(
            self._standings()
            .filter(rank__range=(page.start_index(), page.end_index()))
            .filter(player__private=False, player__banned=False)
            .select_related("player__user")
            .order_by("rank")
        )

    def standing_of(self, player: Player | None) -> Standing:
        """A blank one, for whoever has no counted match here."""
        found = self._standings().filter(player=player).first() if player else None
        return found or Standing(matches=0, opponents=0)

    def _standings(self) -> QuerySet[Standing]:
        return Standing.objects.filter(
            edition=Edition.published(), mode=self.mode, period=self.period
        )
