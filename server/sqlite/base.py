"""Django's backend, with a queue for SQLite's one write lock.

SQLite has none: each waiter sleeps ever longer between tries, so in a crowd the unlucky ones time
out while later ones get in. Other processes still wait in SQLite's own way.
"""

import threading
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_WRITES = ("INSERT", "UPDATE", "DELETE")
_turn = threading.Lock()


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
        if not (self._has_turn or _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])):
            raise OperationalError("database is locked")
        self._has_turn = True

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()
