import asyncio
import re
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import nullcontext
from functools import partial
from typing import Any

from django.core.management import BaseCommand, CommandError
from websockets import ConnectionClosed

from core.open_files import allow_many_sockets
from server.load import deadlines, play, reconnect
from server.load.site import Site, throwaway_site


class Command(BaseCommand):
    help = "Load a throwaway site with play, with deadlines, or with sockets that reconnect."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("scenario", choices=["play", "deadlines", "reconnect"])
        parser.add_argument("--tables", type=_positive, help="Default: 100 to play, else 1000.")
        parser.add_argument("--seconds", type=_positive, default=30, help="How long to play.")
        parser.add_argument("--url", type=_loopback, help="Load this running site instead.")

    def handle(self, *args: Any, scenario: str, url: str | None, **options: Any) -> None:
        allow_many_sockets()
        tables = options["tables"] or (100 if scenario == "play" else 1000)
        settings = reconnect.SETTINGS if scenario == "reconnect" else {}
        playing = partial(play.run, seconds=options["seconds"])
        runs: Any = {"play": playing, "deadlines": deadlines.run, "reconnect": reconnect.run}
        with nullcontext(Site(url)) if url else throwaway_site(**settings) as site:
            try:
                asyncio.run(runs[scenario](site, tables, partial(print, flush=True)))
            except (OSError, ConnectionClosed) as error:
                raise CommandError(f"The site stopped answering: {error!r}") from error


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _loopback(url: str) -> str:
    if not re.fullmatch(r"http://(127\.0\.0\.1|localhost):\d+/?", url):
        raise ArgumentTypeError("give an address on this machine, such as http://127.0.0.1:8000")
    return url.rstrip("/")
