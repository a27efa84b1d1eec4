"""`oldmaid serve` on the benchmark's own database."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from server.load.site import Site


@contextmanager
def serving(**settings: str) -> Iterator[Site]:
    """On a free loopback port, with limits off and these further environment variables."""
    command = [sys.executable, "-c", "from config.cli import main; main()", "serve", "--port", "0"]
    environment = {**os.environ, "OLDMAID_RATE_LIMITS": "off", **settings}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(
                r"http://[\d.:]+", server.stdout.readline() if server.stdout else ""
            )
            if address is None:
                sys.exit("The site did not start.")
            yield Site(address[0], server.pid)
        finally:
            server.terminate()
