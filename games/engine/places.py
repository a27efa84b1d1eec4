"""Who went out first, second and third."""

from collections.abc import Sequence

Places = tuple[int, ...]
"""By seat number. The first to be safe has 1."""


def places(safe_at: Sequence[int | None], loser: int) -> Places:
    """`safe_at` is how many draws had been made when each hand emptied, or None if it never did."""
    moments = [moment for moment in safe_at if moment is not None]
    found = [1 + sum(own is None or other < own for other in moments) for own in safe_at]
    found[loser] = len(found)
    return tuple(found)
