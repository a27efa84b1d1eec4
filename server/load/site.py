"""The site under load: a throwaway one, unless another on this machine is named."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.core.management import CommandError

from server import settings_file


@dataclass(frozen=True)
class Site:
    url: str
    pid: int | None = None

    def megabytes(self) -> float | None:
        """Resident memory, if the process is known."""
        if self.pid is None:
            return None
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) / 1024


@contextmanager
def throwaway_site() -> Iterator[Site]:
    inherited = {k: v for k, v in os.environ.items() if k not in settings_file.NAMES}
    inherited["OLDMAID_ENV_FILE"] = os.devnull
    command = [sys.executable, "-c", "from config.cli import main; main()", "serve", "--port", "0"]
    with tempfile.TemporaryDirectory() as data:
        settings = {"OLDMAID_DATA_DIR": data, "OLDMAID_RATE_LIMITS": "off"}
        with subprocess.Popen(command, env=inherited | settings, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout is not None
                address = re.search(r"http://[\d.:]+", server.stdout.readline().decode())
                if address is None:
                    raise CommandError("The site did not start.")
                yield Site(address[0], server.pid)
            finally:
                server.terminate()
