"""Sends each letter on a thread of its own, so that no page waits for the mail server.

Celery's few threads would not do: while they waited, no deadline would be served.
"""

import atexit
import logging
import threading
import time
from collections.abc import Sequence
from hashlib import sha256

from django.core.cache import cache
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 200
LONGEST_STOP_SECONDS = 5
_FAILURE_KEPT_SECONDS = 3600
_THREAD_NAME = "letter"


class MailError(Exception):
    """Too many letters are waiting for the mail server."""


class Outbox(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for letter in email_messages:
            if len(_senders()) >= MOST_AT_ONCE:
                logger.warning("An email was not sent (too many are waiting). Check EMAIL_URL.")
                raise MailError
            cache.delete(_failure_key(letter.to[0]))
            threading.Thread(target=_send, args=[letter], name=_THREAD_NAME, daemon=True).start()
        return len(email_messages)


def last_letter_failed(address: str) -> bool:
    return cache.has_key(_failure_key(address))


@atexit.register
def wait_for_letters() -> None:
    give_up_at = time.monotonic() + LONGEST_STOP_SECONDS
    for sender in _senders():
        sender.join(give_up_at - time.monotonic())


def _senders() -> list[threading.Thread]:
    return [each for each in threading.enumerate() if each.name == _THREAD_NAME and each.is_alive()]


def _send(letter: EmailMessage) -> None:
    try:
        get_connection().send_messages([letter])
    except (OSError, ValueError) as error:
        # Only the kind of error: the server's own words may hold the address.
        logger.warning("An email was not sent (%s). Check EMAIL_URL.", type(error).__name__)
        cache.set(_failure_key(letter.to[0]), True, _FAILURE_KEPT_SECONDS)


def _failure_key(address: str) -> str:
    return f"unsent:{sha256(address.lower().encode()).hexdigest()}"
