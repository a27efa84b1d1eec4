"""Django's backend, with a queue for SQLite's one write lock.

SQLite has none: each waiter sleeps ever longer between tries, so in a crowd the unlucky ones time
out while later ones get in. Other processes still wait in SQLite's own way.

Moves skip the queue and take turns with whoever is at its front. Otherwise a burst of sign-ins and
joins would freeze every match until the last of them was stored.
"""

import threading
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from core.database import writes_first

_WRITES = ("INSERT", "UPDATE", "DELETE")
_turn = threading.Lock()
_front_of_queue = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._has_turn = False
        self.execute_wrappers.append(self._queue_lone_write)

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Turned off as a transaction begins, and on again once it has ended."""
        if autocommit:
            self._end_turn()
        else:
            self._await_turn()
        try:
            super().set_autocommit(autocommit, *args, **kwargs)
        except BaseException:
            self._end_turn()
            raise

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _queue_lone_write(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self._has_turn or not sql.startswith(_WRITES):
            return execute(sql, *args)
        self._await_turn()
        try:
            return execute(sql, *args)
        finally:
            self._end_turn()

    def _await_turn(self) -> None:
        if not (self._has_turn or _take_turn(self.settings_dict["OPTIONS"]["timeout"])):
            raise OperationalError("database is locked")
        self._has_turn = True

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()


def _take_turn(patience: float) -> bool:
    if writes_first.get():
        return _turn.acquire(timeout=patience)
    give_up_at = time.monotonic() + patience
    if not _front_of_queue.acquire(timeout=patience):
        return False
    try:
        return _turn.acquire(timeout=max(0, give_up_at - time.monotonic()))
    finally:
        _front_of_queue.release()
