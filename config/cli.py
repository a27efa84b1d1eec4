"""The `oldmaid` command, on this site's settings."""

import gc

from server import cli


def main() -> None:
    # Frequent collections are an eighth of start-up, and with many sockets stall every table.
    gc.set_threshold(20_000, 20, 50)
    cli.run(own_settings="config.settings")
