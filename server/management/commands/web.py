from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from server import start_up
from server.daphne.web import WebServer


class Command(BaseCommand):
    help = "Serve pages and sockets. Run as many as you like, beside a worker and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        start_up.add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        start_up.require_shared_services()
        WebServer(host, port, on_listening=self._print_address).run()

    def _print_address(self, server: WebServer) -> None:
        self.stdout.write(f"Old Maid is at {server.local_url}/")
        self.stdout.flush()
