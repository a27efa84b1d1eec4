"""The `oldmaid` command: Django's own, with bad settings reported as a sentence."""

import os
import signal
import sys
from contextlib import suppress
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

_RUN_UNTIL_STOPPED = {"serve", "web", "worker", "beat"}


def main() -> None:
    if _RUN_UNTIL_STOPPED.isdisjoint(sys.argv[1:2]):
        _execute()
        return
    # Daphne and Celery take these signals over, but one may come while they are still starting.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _execute()


def _execute() -> None:
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        import_module(settings_module)
    except ImproperlyConfigured as problem:
        sys.exit(f"Old Maid cannot start: {problem}")
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        # Not at the top: it needs the apps, which are only loaded by now.
        from config.runtime.commands import database_complaint

        sys.exit(database_complaint(error))
