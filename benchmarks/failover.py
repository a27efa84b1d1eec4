"""`oldmaid load reconnect`, where one of two web processes is killed and the other takes over.

It needs PostgreSQL and Redis. benchmarks/README.md has the method.
"""

import asyncio
import os
import signal
from argparse import ArgumentParser
from contextlib import ExitStack
from functools import partial

from benchmarks.peer.arguments import OWN_OLDMAID, count, executable
from benchmarks.peer.contenders import OldMaid
from benchmarks.peer.processes import LOOPBACK, free_port
from core.open_files import allow_many_sockets
from server.load import reconnect
from server.load.site import Site


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.failover", description=__doc__)
    parser.add_argument(
        "--oldmaid", type=executable, default=OWN_OLDMAID, help="The one to measure."
    )
    parser.add_argument("--tables", type=count, default=1000)
    options = parser.parse_args()
    allow_many_sockets()
    ports = free_port(), free_port()
    with ExitStack() as stack:
        cluster = OldMaid(options.oldmaid, reconnect.SETTINGS)
        doomed, *_ = cluster.start(stack, *ports, on_postgres=True)
        first, second = (f"http://{LOOPBACK}:{port}" for port in ports)
        site = Site(first, doomed, partial(os.kill, doomed, signal.SIGKILL), second)
        asyncio.run(reconnect.run(site, options.tables, print))


if __name__ == "__main__":
    main()
