"""The `oldmaid` command, on this site's settings."""

import gc

from server import cli


def main() -> None:
    # Starting makes many objects and little garbage, and collecting it is an eighth of the time.
    gc.set_threshold(20_000, 20, 50)
    cli.run(own_settings="config.settings")
