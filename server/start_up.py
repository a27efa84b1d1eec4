"""What the commands that run the site have in common."""

import logging
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager

import redis
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core import environment
from games.models import Heartbeat
from server.outages import full_disk_behind
from server.releases import refuse_newer_database

logger = logging.getLogger(__name__)


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets in the rest of your network."
    )
    parser.add_argument("--port", type=_port, default=8000, help="0 picks a free port.")


@contextmanager
def database_needed() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise CommandError(database_complaint(error)) from error
    finally:
        connection.close()


def database_complaint(error: Exception) -> str:
    if disk := full_disk_behind(error):
        return f"The disk is full. Free some space on {disk}, then try again."
    reason = str(error).partition("\n")[0]
    if connection.vendor == "sqlite":
        file = connection.settings_dict["NAME"]
        return (
            f"{file} cannot be used ({reason}). Use `oldmaid restore`, or correct OLDMAID_DATA_DIR."
        )
    if "permission denied" in reason:
        return f"The database cannot be used ({reason}). Make DATABASE_URL's user its owner."
    return f"The database cannot be used ({reason}). Start it, or correct DATABASE_URL."


def require_shared_services() -> None:
    """A role that runs apart from the others can only meet them in PostgreSQL and Redis."""
    names = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY")
    if missing := [name for name in names if not environment.text(name)]:
        raise CommandError(
            f"Set {' and '.join(missing)} to run one role alone, "
            "or use `oldmaid serve` to run the whole site in one process."
        )
    if connection.vendor != "postgresql":
        raise CommandError(
            "One role alone cannot run on SQLite. Set DATABASE_URL to a PostgreSQL database, "
            "or use `oldmaid serve`."
        )
    with database_needed():
        refuse_newer_database()
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError("The database is not up to date. Run `oldmaid migrate` first.")
        require_redis()


def require_redis() -> None:
    """An address that has never worked is a mistake. One that has is an outage, to be sat out."""
    job = f"redis:{salted_hmac(__name__, settings.REDIS_URL).hexdigest()[:16]}"
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=3) as client:
            client.ping()
    except (redis.RedisError, TypeError, ValueError) as error:
        refused = isinstance(error, redis.AuthenticationError | redis.ResponseError)
        if refused or not Heartbeat.objects.filter(job=job).exists():
            raise CommandError(
                f"Redis cannot be used ({error}). Start it, or correct REDIS_URL."
            ) from error
        logger.warning("Starting without Redis: %s", error)
    else:
        Heartbeat.objects.get_or_create(job=job, defaults={"at": timezone.now()})


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("give a port from 0 to 65535")
    return int(text)
