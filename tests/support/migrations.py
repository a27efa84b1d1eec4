from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader


@contextmanager
def as_of(app, migration):
    """Take an app's tables back to this migration, and bring them up to date again afterwards."""
    call_command("migrate", app, migration, verbosity=0)
    try:
        yield MigrationLoader(connection).project_state((app, migration)).apps
    finally:
        call_command("migrate", verbosity=0)
