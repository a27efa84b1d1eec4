"""`oldmaid serve` on the benchmark's own database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from server.load import site
from server.load.site import Site


@contextmanager
def serving(**settings: str) -> Iterator[Site]:
    """On a free loopback port, with limits off and these further environment variables."""
    environment = {**os.environ, "OLDMAID_RATE_LIMITS": "off", **settings}
    with site.serving(environment) as (server, url):
        yield Site(url, server.pid)
