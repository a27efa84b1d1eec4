"""Checks a browser's `PushSubscription`. The client chooses its address, so little is allowed."""

import re
from base64 import urlsafe_b64decode
from typing import NamedTuple

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings

from notices.models import Subscription

# Narrower than any URL parser, so that no two parsers can disagree about the host.
_ADDRESS = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]+)?)(?:/[\w.~:/?@!$&'()*+,;=%-]*)?", re.ASCII)
_KNOWN_SERVICE = re.compile(
    r"""https://(
        fcm\.googleapis\.com | jmt17\.google\.com
        | updates\.push\.services\.mozilla\.com
        | ([a-z0-9-]+\.)+push\.apple\.com
        | ([a-z0-9-]+\.)+notify\.windows\.com
    )""",
    re.VERBOSE,
)


class BadSubscriptionError(Exception):
    """`str()` of it says why, for whoever wrote the client."""


class Endpoint(NamedTuple):
    address: str
    p256dh: str
    auth: str


class _Keys(msgspec.Struct):
    p256dh: str
    auth: str


class _PushSubscription(msgspec.Struct):
    endpoint: str
    keys: _Keys


def service_of(address: str) -> str | None:
    """The origin of its push service. None unless this site may send there."""
    if len(address) > Subscription.LONGEST_ENDPOINT or not (found := _ADDRESS.fullmatch(address)):
        return None
    origin = found[1]
    allowed = origin in settings.OLDMAID_PUSH_ORIGINS or _KNOWN_SERVICE.fullmatch(origin)
    return origin if allowed else None


def parse(body: bytes) -> Endpoint:
    """Raises BadSubscriptionError."""
    try:
        sent = msgspec.json.decode(body, type=_PushSubscription)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise BadSubscriptionError(
            "Send a PushSubscription as JSON, with endpoint, keys.p256dh and keys.auth."
        ) from None
    if not service_of(sent.endpoint):
        raise BadSubscriptionError("The endpoint is not that of a known push service.")
    try:
        _decoded(sent.keys.auth, size=16)
        point = _decoded(sent.keys.p256dh, size=65)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise BadSubscriptionError(
            "In base64url, keys.p256dh must be a point on P-256, and keys.auth 16 bytes."
        ) from None
    return Endpoint(sent.endpoint, sent.keys.p256dh, sent.keys.auth)


def _decoded(key: str, *, size: int) -> bytes:
    """Raises ValueError."""
    is_base64 = re.fullmatch(r"[A-Za-z0-9_+/-]+={0,2}", key)
    if not is_base64 or len(raw := urlsafe_b64decode(key + "==")) != size:
        raise ValueError
    return raw
