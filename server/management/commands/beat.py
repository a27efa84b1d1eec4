from typing import Any

from celery import current_app
from django.core.management import BaseCommand

from server import start_up


class Command(BaseCommand):
    help = "Run Celery beat, which tells the workers when to work. A second one does no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        start_up.require_shared_services()
        current_app.start(["--quiet", "beat"])
