"""The `oldmaid` command: Django's own, with a bad setting or database reported as a sentence."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from importlib import import_module, metadata
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, ManagementUtility

from server import existing_site, outages, settings_file

_RUN_UNTIL_STOPPED = {"serve", "web", "worker", "beat"}
_NEED_A_SITE = {
    "account_unsetmultipleprimaryemails",
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dumpdata",
    "flush",
    "loaddata",
    "rebuild",
    "remove_stale_contenttypes",
}
_USE_A_SITE = {*_RUN_UNTIL_STOPPED, "backup", "dbshell", "migrate", "restore", "shell"}


class _Commands(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        command.execute = partial(_execute, subcommand, command.execute)  # type: ignore[method-assign]
        return command


def run(*, own_settings: str) -> None:
    with ExitStack() as stack:
        if _RUN_UNTIL_STOPPED.intersection(sys.argv[1:2]):
            # Daphne and Celery take these signals over, but one may come while they are starting.
            stack.enter_context(suppress(KeyboardInterrupt))
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, signal.default_int_handler)
        if sys.argv[1:] in (["--version"], ["version"]):
            sys.stdout.write(f"{metadata.version('oldmaid')}\n")
        elif problem := _problem_with_settings(own_settings):
            sys.exit(f"Old Maid cannot start: {problem}")
        else:
            _Commands(sys.argv).execute()


def _execute(name: str, execute: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
    try:
        if name in _NEED_A_SITE:
            existing_site.require()
        if name in _NEED_A_SITE | _USE_A_SITE and options["verbosity"]:
            # Standard output may be a dump, or the address that a script is waiting for.
            sys.stderr.write(f"{existing_site.description()}\n")
        return execute(*args, **options)
    except Exception as error:
        if isinstance(error, CommandError) or not (advice := outages.advice_on(error)):
            raise
        raise CommandError(advice) from error


def _problem_with_settings(own_settings: str) -> str | None:
    name = os.environ.setdefault("DJANGO_SETTINGS_MODULE", own_settings)
    try:
        if hasattr(import_module(name), "OLDMAID_DATA_DIR"):
            return None
    except ImproperlyConfigured as problem:
        return settings_file.with_its_line(str(problem))
    except ModuleNotFoundError:
        if name == own_settings:
            raise
    return f"unset DJANGO_SETTINGS_MODULE, since {name} does not hold this site's settings."
