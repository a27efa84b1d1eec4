from typing import Any

from celery import current_app
from django.core.management import BaseCommand

from server import start_up
from server.celery import threads


class Command(BaseCommand):
    help = "Run the Celery worker that enforces deadlines, moves bots and keeps the scores."

    def handle(self, *args: Any, **options: Any) -> None:
        start_up.require_shared_services()
        pool = [f"--pool={threads.POOL}", f"--concurrency={threads.CONCURRENCY}"]
        alone = ["--without-gossip", "--without-heartbeat", "--without-mingle"]
        current_app.start(["--quiet", "worker", *pool, *alone])
