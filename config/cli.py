"""The `oldmaid` command, on this site's settings."""

from server import cli


def main() -> None:
    cli.run(own_settings="config.settings")
