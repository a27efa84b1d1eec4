"""The site under load: a throwaway one, unless another on this machine is named."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from django.core.management import CommandError

from server import settings_file


@dataclass(frozen=True)
class Site:
    url: str
    pid: int | None = None
    crash: Callable[[], None] | None = None
    """Kills the process that holds the sockets. Something else then takes them."""
    url_after_crash: str | None = None

    def megabytes(self) -> float | None:
        """Resident memory, if the process is known."""
        ask = ["ps", "-o", "rss=", "-p", str(self.pid)]
        return self.pid and int(subprocess.check_output(ask)) / 1024


@contextmanager
def throwaway_site(**settings: str) -> Iterator[Site]:
    """With limits off, unless `settings` say otherwise. After a crash it is started again."""
    inherited = {k: v for k, v in os.environ.items() if k not in settings_file.NAMES}
    with ExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory())
        own = {"OLDMAID_DATA_DIR": data, "OLDMAID_ENV_FILE": os.devnull}
        environment = inherited | own | {"OLDMAID_RATE_LIMITS": "off"} | settings
        server, url = stack.enter_context(serving(environment))

        def crash() -> None:
            server.kill()
            server.wait()
            stack.enter_context(serving(environment, port=url.rpartition(":")[2]))

        yield Site(url, server.pid, crash)


@contextmanager
def serving(
    environment: dict[str, str], port: str = "0"
) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """`oldmaid serve` on loopback, and its address."""
    # -P, or a `config` in the working folder would be run in its place.
    oldmaid = [sys.executable, "-Pc", "from config.cli import main; main()"]
    command = [*oldmaid, "serve", "--port", port]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            if not (address := re.search(r"http://[\d.:]+", server.stdout.readline())):
                raise CommandError("The site did not start.")
            yield server, address[0]
        finally:
            server.terminate()
