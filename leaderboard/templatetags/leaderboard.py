from typing import Any
from weakref import WeakKeyDictionary

from django import template
from django.core.paginator import Page
from django.db.models import QuerySet

from accounts.models import Player
from core.prepared import prepared
from games.models import Match
from ladder import gauntlet
from leaderboard import sources
from leaderboard.boards import PODIUM_STEPS
from leaderboard.gauntlet_boards import GauntletBoard
from leaderboard.models import Edition

register = template.Library()
# Each entry of a history asks, and one query answers for its whole page.
_ranked_by_page: "WeakKeyDictionary[Page[int], set[int]]" = WeakKeyDictionary()


@register.simple_tag
def ranked_among(match_ids: "Page[int]") -> set[int]:
    """Those that the edition on show found eligible."""
    if match_ids not in _ranked_by_page:
        _ranked_by_page[match_ids] = set(_ranked(list(match_ids)))
    return _ranked_by_page[match_ids]


@register.simple_tag
def gauntlet_week(player: Player | None) -> dict[str, Any]:
    board = GauntletBoard()
    return {
        "top": board.top(PODIUM_STEPS),
        "own": board.standing_of(player),
        "left_out": board.leaves_out(gauntlet.under_way(player)),
    }


@prepared
def _ranked(match_ids: list[int]) -> QuerySet[Match, int]:
    judged = sources.candidates().filter(
        pk__in=match_ids, finished_at__lte=Edition.published().values("computed_at")
    )
    return judged.filter(capped=None).values_list("pk", flat=True)
