"""Values that a page carries for the server, and that its reader can neither read nor alter.

Django's signing would leave them readable.
"""

from base64 import urlsafe_b64encode
from datetime import timedelta
from typing import TypeVar

import msgspec
from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

T = TypeVar("T")


def seal(value: object) -> str:
    """Different every time, so two seals cannot be told to hold the same."""
    return _cipher_for(type(value)).encrypt(msgspec.msgpack.encode(value)).decode()


def unseal(sealed: str, kind: type[T], lifetime: timedelta) -> T | None:
    """None unless this site sealed it, as that kind of value and no longer ago than that."""
    try:
        packed = _cipher_for(kind).decrypt(sealed.encode(), int(lifetime.total_seconds()))
        return msgspec.msgpack.decode(packed, type=kind)
    except (InvalidToken, msgspec.DecodeError):
        return None


def _cipher_for(kind: type) -> Fernet:
    key = salted_hmac(__name__, kind.__qualname__, algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
