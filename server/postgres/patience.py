"""How long to wait for an answer. A server that has hung closes nothing, and raises nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

VISITORS_SECONDS = 5

seconds: ContextVar[float | None] = ContextVar("patience", default=None)
"""For each statement. Commands and background jobs have no limit, as theirs may be long."""


@contextmanager
def limited_to(limit: float) -> Iterator[None]:
    earlier = seconds.set(limit)
    try:
        yield
    finally:
        seconds.reset(earlier)
