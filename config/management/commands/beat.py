from typing import Any

from django.core.management import BaseCommand

from config.celery import app
from config.runtime import commands


class Command(BaseCommand):
    help = "Run Celery beat, which tells the workers when to work. A second one does no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        commands.require_shared_services()
        app.start(["--quiet", "beat"])
