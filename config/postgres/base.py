"""Django's pooled backend, made to fail at once while the server is down and to recover at once.

The pool connects in the background, so on its own it keeps each caller waiting for its whole
timeout and never says why. After a restart it also sleeps between stale connections.
"""

import threading
from typing import Any

import psycopg
from django.db.backends.postgresql import base

# Clear at start-up, and from when any thread finds a connection broken until the server answers.
_server_is_up = threading.Event()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.pool is None:
            return super().get_new_connection(conn_params)
        if _server_is_up.is_set() and (connection := self._borrow_if_sound(conn_params)):
            return connection
        _server_is_up.clear()
        psycopg.connect(**conn_params).close()
        self.pool.open()
        self.pool.check()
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
            self.pool.check_connection(connection)
        except psycopg.Error:
            self.pool.putconn(connection)
            return None
        return connection
