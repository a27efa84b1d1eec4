"""Work on many rooms: several to a commit, so that they share its sync to disk."""

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection
from more_itertools import sliced

logger = logging.getLogger(__name__)
ROOMS_PER_COMMIT = 50
_T = TypeVar("_T")


def of(codes: Sequence[str]) -> Iterator[Sequence[str]]:
    return sliced(codes, ROOMS_PER_COMMIT)


def together_or_alone(
    items: Sequence[_T], commit: Callable[[Sequence[_T]], None], room_of: Callable[[_T], str] = str
) -> list[_T]:
    """Commit them all, or failing that each alone. Returns those that failed alone too.

    `commit` is one transaction, and raises only if it is safe to repeat. A savepoint for each item
    would not do: foreign keys are checked only at the commit. A database that is down raises.
    """
    try:
        commit(items)
        return []
    except Exception:
        # The connection may have gone stale.
        if not connection.in_atomic_block:
            connection.close()
    failed = []
    for item in items:
        try:
            commit([item])
        except (InterfaceError, OperationalError):
            raise
        except Exception:
            logger.exception("A change to room %s failed.", room_of(item))
            failed.append(item)
    return failed
