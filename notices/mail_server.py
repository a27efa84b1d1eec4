"""Hands a letter to the mail server within a total time.

EMAIL_TIMEOUT bounds only each read, so a server that drips its answer could outlast a lease.
"""

import smtplib
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.core.mail import get_connection
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend

LONGEST_SECONDS = 15
REFUSALS = (smtplib.SMTPResponseException, smtplib.SMTPRecipientsRefused)
"""After any other error in sending, the letter may have gone."""


class _Client(smtplib.SMTP):
    def __init__(self, *args: Any, **options: Any) -> None:
        self._give_up_at = time.monotonic() + LONGEST_SECONDS
        super().__init__(*args, **options)

    def getreply(self) -> tuple[int, bytes]:
        alarm = threading.Timer(self._give_up_at - time.monotonic(), self._hang_up)
        alarm.daemon = True
        alarm.start()
        try:
            return super().getreply()
        finally:
            alarm.cancel()

    def _hang_up(self) -> None:
        if sock := self.sock:
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)


class _SslClient(_Client, smtplib.SMTP_SSL):
    pass


class _Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SslClient if self.use_ssl else _Client


@contextmanager
def connected() -> Iterator[BaseEmailBackend]:
    """Connecting and sending raise OSError or ValueError."""
    backend = get_connection()
    if isinstance(backend, smtp.EmailBackend):
        backend = _Backend()
    try:
        backend.open()
        yield backend
    finally:
        # The letter has gone, however the server takes its leave.
        with suppress(OSError):
            backend.close()
