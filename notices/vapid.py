"""The key by which push services know this site (RFC 8292).

It is derived from SECRET_KEY, which every process shares and a restore brings back. A new
SECRET_KEY signs everyone out, so it is right that it should end their pushes too.
"""

from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac

# Changing this would end every subscription.
_SALT = "notices.vapid"


def private_key() -> ec.EllipticCurvePrivateKey:
    digest = salted_hmac(_SALT, "P-256", algorithm="sha256").digest()
    # 255 bits are always below the order of the curve.
    return ec.derive_private_key((int.from_bytes(digest) >> 1) + 1, ec.SECP256R1())


def public_key() -> str:
    """As a browser's `applicationServerKey`."""
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")
