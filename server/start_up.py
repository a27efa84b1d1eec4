"""The checks that a role makes of PostgreSQL and Redis before it starts."""

import logging

import redis
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core import environment
from games.models import Heartbeat
from server import existing_site

logger = logging.getLogger(__name__)


def require_shared_services() -> None:
    """A role that runs apart from the others can only meet them in PostgreSQL and Redis."""
    names, or_serve = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY"), "or use `oldmaid serve`"
    if missing := [name for name in names if not environment.text(name)]:
        raise CommandError(f"Set {' and '.join(missing)} to run one role alone, {or_serve}.")
    if existing_site.sqlite_file():
        raise CommandError(f"One role cannot run on SQLite. Put it on PostgreSQL, {or_serve}.")
    existing_site.refuse_newer_database()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database is not up to date. Run `oldmaid migrate` first.")
    require_redis()
    connection.close()


def require_redis() -> None:
    """An address that has never worked is a mistake. One that has is an outage, so carry on."""
    job = f"redis:{salted_hmac(__name__, settings.REDIS_URL).hexdigest()[:16]}"
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=3) as client:
            client.ping()
        Heartbeat.objects.get_or_create(job=job, defaults={"at": timezone.now()})
    except (redis.RedisError, TypeError, ValueError) as error:
        refused = isinstance(error, redis.AuthenticationError | redis.ResponseError)
        if refused or not Heartbeat.objects.filter(job=job).exists():
            message = f"Redis cannot be used ({error}). Start it, or correct REDIS_URL."
            raise CommandError(message) from error
        logger.warning("Starting without Redis: %s", error)
