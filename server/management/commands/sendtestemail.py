from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    """Django's, with a failure as a sentence."""

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            super().handle(*args, **options)
        except (OSError, ValueError) as error:
            raise CommandError(
                f"{settings.EMAIL_HOST} did not take the mail from {settings.DEFAULT_FROM_EMAIL} "
                f"({error}). Correct EMAIL_URL or OLDMAID_EMAIL_FROM. "
                "Port 587 goes with smtp+tls://, and port 465 with smtp+ssl://."
            ) from error
