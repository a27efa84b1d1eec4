"""Locks that last until the transaction ends. SQLite needs none: it has one writer at a time."""

from django.db import connection


def lock(key: int, *, shared: bool = False) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT pg_advisory_xact_lock{'_shared' if shared else ''}({key:d})")
