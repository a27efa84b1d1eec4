"""Django's pooled backend, made to fail at once while the server is down and to recover at once.

The pool connects in the background, so on its own it keeps each caller waiting for its whole
timeout and never says why. After a restart it also sleeps between stale connections.
"""

import threading
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from server.postgres import patience

CHECK_SECONDS = 3

# Clear at start-up, and from when any thread finds a connection broken until the server answers.
_server_is_up = threading.Event()


class ImpatientConnection(psycopg.Connection[Any]):
    def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
        """Every exchange with the server passes through here."""
        if (limit := patience.seconds.get()) is None:
            return super().wait(gen, *args, **options)
        give_up_at = time.monotonic() + limit
        try:
            return super().wait(gen, *args, **{"timeout": limit, **options})
        except psycopg.OperationalError as error:
            if error.sqlstate or time.monotonic() < give_up_at:
                raise
            _server_is_up.clear()
            self.pgconn.finish()
            raise psycopg.OperationalError(f"no answer in {limit} s") from None


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = ImpatientConnection
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.pool is None:
            return super().get_new_connection(conn_params)
        if _server_is_up.is_set() and (connection := self._borrow_if_sound(conn_params)):
            return connection
        _server_is_up.clear()
        psycopg.connect(**conn_params).close()
        self.pool.open()
        self.pool.drain()
        _server_is_up.set()
        return super().get_new_connection(conn_params)

    def close(self) -> None:
        if self.connection is not None and self.connection.broken:
            _server_is_up.clear()
        super().close()

    def _borrow_if_sound(self, conn_params: dict[str, Any]) -> Any:
        assert self.pool is not None
        connection = super().get_new_connection(conn_params)
        try:
            with patience.limited_to(CHECK_SECONDS):
                self.pool.check_connection(connection)
        except psycopg.Error:
            self.pool.putconn(connection)
            return None
        return connection
