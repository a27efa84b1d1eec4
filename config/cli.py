"""The `oldmaid` command: Django's own, with bad settings reported as a sentence."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        import_module(settings_module)
    except ImproperlyConfigured as problem:
        sys.exit(f"Old Maid cannot start: {problem}")
    execute_from_command_line(sys.argv)
