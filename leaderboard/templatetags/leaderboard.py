from collections.abc import Iterable

from django import template

from leaderboard import sources
from leaderboard.models import Edition

register = template.Library()


@register.simple_tag
def ranked_among(match_ids: Iterable[int]) -> set[int]:
    """Those that the edition on show found eligible."""
    judged = sources.candidates().filter(
        pk__in=list(match_ids), finished_at__lte=Edition.published().values("computed_at")
    )
    return set(judged.filter(capped=None).values_list("pk", flat=True))
