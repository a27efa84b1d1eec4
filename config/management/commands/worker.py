from typing import Any

from django.core.management import BaseCommand

from config.celery import app
from config.runtime import background, commands


class Command(BaseCommand):
    help = "Run the Celery worker that enforces deadlines, moves bots and keeps the scores."

    def handle(self, *args: Any, **options: Any) -> None:
        commands.require_shared_services()
        pool = [f"--pool={background.POOL}", f"--concurrency={background.CONCURRENCY}"]
        alone = ["--without-gossip", "--without-heartbeat", "--without-mingle"]
        app.start(["--quiet", "worker", *pool, *alone])
