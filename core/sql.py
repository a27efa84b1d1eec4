"""Plain SQL, for the few statements that every move or arriving socket runs.

Building them with the ORM costs more than the statements do: see docs/architecture.md.
"""

from collections.abc import Sequence, Sized
from datetime import datetime
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections


def rows(statement: str, *values: object) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, _stored(cursor, values))
        return list(cursor.fetchall())


def write(statement: str, *values: object) -> int:
    """Returns how many rows it changed."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, _stored(cursor, values))
        return int(cursor.rowcount)


def write_each(statement: str, each: Sequence[Sequence[object]]) -> int:
    """As `write` for each list of values, in one exchange with the database."""
    if len(each) < 2:
        return sum(write(statement, *values) for values in each)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(statement, [_stored(cursor, values) for values in each])
        return int(cursor.rowcount)


def insert(table_and_columns: str, new_rows: Sequence[Sequence[object]]) -> None:
    values = ", ".join([marks(row) for row in new_rows])
    write(f"INSERT INTO {table_and_columns} VALUES {values}", *chain.from_iterable(new_rows))


def marks(values: Sized) -> str:
    """A placeholder for each, in brackets. With no values, nothing is IN it."""
    return f"({', '.join(['%s'] * len(values)) or 'NULL'})"


def row_lock() -> str:
    """To end a SELECT with, as `select_for_update(no_key=True)` would."""
    features = connections[DEFAULT_DB_ALIAS].features
    return " FOR NO KEY UPDATE" if features.has_select_for_no_key_update else ""


def as_python_sorts(column: str) -> str:
    """For ORDER BY. PostgreSQL would go by its locale, in which `CH` may come after `H`."""
    postgres = connections[DEFAULT_DB_ALIAS].vendor == "postgresql"
    return f'{column} COLLATE "C"' if postgres else column


def _stored(cursor: Any, values: Sequence[object]) -> list[Any]:
    adapt = cursor.db.ops.adapt_datetimefield_value
    return [adapt(value) if isinstance(value, datetime) else value for value in values]
