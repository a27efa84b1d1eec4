"""Work on many rooms: several to a commit, so that they share its sync to disk."""

import logging
from collections.abc import Callable, Iterator, Sequence

from django.db import InterfaceError, OperationalError
from more_itertools import sliced

logger = logging.getLogger(__name__)
ROOMS_PER_COMMIT = 50


def of(codes: Sequence[str]) -> Iterator[Sequence[str]]:
    return sliced(codes, ROOMS_PER_COMMIT)


def together_or_alone(codes: Sequence[str], commit: Callable[[Sequence[str]], None]) -> list[str]:
    """Run `commit`, one transaction that is safe to repeat. Returns the rooms that it fails for.

    A savepoint for each room would not do: foreign keys are checked only at the commit.
    """
    try:
        commit(codes)
    except (InterfaceError, OperationalError):
        raise
    except Exception:
        if len(codes) > 1:
            return [failed for code in codes for failed in together_or_alone([code], commit)]
        logger.exception("A change to room %s failed.", *codes)
        return list(codes)
    return []
