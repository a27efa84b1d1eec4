from django.db import connection


def release_connection() -> None:
    """Call before a long wait. A request otherwise keeps its pooled connection until it ends."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()
