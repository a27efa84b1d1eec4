from contextlib import ExitStack, suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from games.services import deadlines, nodes
from server import start_up
from server.celery import threads
from server.daphne.web import WebServer
from server.management.commands import web


class Command(web.Command):
    help = "Migrate, then run the whole site in one process until Ctrl-C or SIGTERM."

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        if settings.REDIS_URL:
            start_up.require_redis()
        with ExitStack() as self._running:
            WebServer(host, port, on_listening=self._start_the_rest).run()

    def _start_the_rest(self, server: WebServer) -> None:
        # Put right what the last run left behind, before the first visitor sees it.
        if not settings.REDIS_URL:
            nodes.retire_all()
        deadlines.sweep()
        connection.close()
        self._running.enter_context(threads.in_threads())
        self.print_address(server)
        if server.home_network_url:
            self.stdout.write(f"On your home network: {server.home_network_url}/")
            # A terminal that cannot draw blocks still gets the address above.
            with suppress(UnicodeEncodeError):
                segno.make_qr(f"{server.home_network_url}/").terminal(compact=True, border=2)
        self.stdout.write("Press Ctrl-C to stop.")
        self.stdout.flush()
