from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, call_command

from games.services import deadlines, nodes
from server import start_up
from server.celery import threads
from server.daphne.web import WebServer


class Command(BaseCommand):
    help = "Migrate, then run the whole site in one process until Ctrl-C or SIGTERM."

    def add_arguments(self, parser: ArgumentParser) -> None:
        start_up.add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with start_up.database_needed():
            call_command("migrate", interactive=False, verbosity=0)
            if settings.REDIS_URL:
                start_up.require_redis()
        with ExitStack() as running:

            def start_the_rest(server: WebServer) -> None:
                self._catch_up()
                running.enter_context(threads.in_threads())
                self._print_addresses(server)

            WebServer(host, port, on_listening=start_the_rest).run()

    def _catch_up(self) -> None:
        """Put right what the last run left behind, before the first visitor sees it."""
        with start_up.database_needed():
            if not settings.REDIS_URL:
                nodes.retire_all()
            deadlines.sweep()

    def _print_addresses(self, server: WebServer) -> None:
        self.stdout.write(f"Old Maid is at {server.local_url}/")
        if server.home_network_url:
            self.stdout.write(f"On your home network: {server.home_network_url}/")
            # A terminal that cannot draw blocks still gets the address above.
            with suppress(UnicodeEncodeError):
                segno.make_qr(f"{server.home_network_url}/").terminal(compact=True, border=2)
        self.stdout.write("Press Ctrl-C to stop.")
        self.stdout.flush()
