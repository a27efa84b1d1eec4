"""What the commands that run the site have in common."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from config import environment


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets in the rest of your network."
    )
    parser.add_argument("--port", type=_port, default=8000, help="0 picks a free port.")


@contextmanager
def database_needed() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        raise CommandError(
            f"The database cannot be used ({error}). Start it, or correct DATABASE_URL."
        ) from error
    finally:
        connection.close()


def require_shared_services() -> None:
    """A role that runs apart from the others can only meet them in PostgreSQL and Redis."""
    names = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY")
    if missing := [name for name in names if not environment.text(name)]:
        raise CommandError(
            f"Set {' and '.join(missing)} to run one role alone, "
            "or use `oldmaid serve` to run the whole site in one process."
        )
    with database_needed():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError("The database is not up to date. Run `oldmaid migrate` first.")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("give a port from 0 to 65535")
    return int(text)
