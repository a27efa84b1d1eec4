"""Lets long jobs stand aside while this process has work that must not be late.

After each of its queries, the urgent work would otherwise wait for the job to let go of the
interpreter, or of SQLite's write lock.
"""

import threading
import time
from contextvars import ContextVar

PAUSE_SECONDS = 0.03

urgent_work = threading.Lock()
"""Held by whatever must not be late."""

writes_first = ContextVar("writes_first", default=False)
"""Set on the thread that commits players' moves, so that it need not queue behind pages."""


def yield_to_urgent_work() -> None:
    """For long jobs to call often. It pauses only while there is some."""
    if urgent_work.locked():
        time.sleep(PAUSE_SECONDS)
