import os
from threading import Semaphore

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from core.database import release_connection

_cores = Semaphore(os.cpu_count() or 1)


class QueueingHasher(PBKDF2PasswordHasher):
    """Django's own hashes, made a few at a time.

    A class that signs in at once would otherwise take every core and every pooled connection
    from the matches under way.
    """

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        release_connection()
        with _cores:
            return super().encode(password, salt, iterations)
