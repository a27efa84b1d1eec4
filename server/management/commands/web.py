from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import BaseCommand

from server import start_up
from server.daphne.web import WebServer


class Command(BaseCommand):
    help = "Serve pages and sockets. Run as many as you like, beside a worker and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in.")
        parser.add_argument("--port", type=_port, default=8000, help="0 picks a free port.")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        start_up.require_shared_services()
        WebServer(host, port, on_listening=self.print_address).run()

    def print_address(self, server: WebServer) -> None:
        self.stdout.write(f"Old Maid is at {server.local_url}/")
        self.stdout.flush()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("give a port from 0 to 65535")
    return int(text)
