import json
from argparse import ArgumentParser
from collections import deque
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.record import UnsoundRecordError, replay

MOST_MEGABYTES = 5


class Command(BaseCommand):
    help = "Replay a match record. Exits 0 if it is sound, else 1 with the first thing wrong."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="A record, as saved from /matches/<id>.json.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            match = deque(replay(_read(file)), maxlen=1).pop()
        except UnsoundRecordError as problem:
            raise CommandError(problem) from None
        assert match.result is not None
        ending = "forfeited" if match.result.reason == "forfeit" else "was left with the Old Maid"
        self.stdout.write(f"Sound: after {match.move} draws, seat {match.result.loser} {ending}.")


def _read(file: Path) -> Any:
    try:
        with file.open("rb") as opened:
            content = opened.read(MOST_MEGABYTES * 2**20)
            if opened.read(1):
                raise CommandError(f"{file} is over {MOST_MEGABYTES} MB, which no match record is.")
        # Given bytes, json works out for itself whether an editor saved UTF-8, a BOM or UTF-16.
        return json.loads(content)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{file} is not a JSON file: {error}.") from None
