"""The settings by which a club makes the site its own."""

from core.environment import text


def site_name() -> str:
    return text("OLDMAID_SITE_NAME")


def contact() -> str:
    return text("OLDMAID_CONTACT")
