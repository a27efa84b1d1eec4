"""All the chance in a match comes from its seed, in a way that any language can repeat."""

import hashlib
import hmac
from collections.abc import Iterable

SEED_BYTES = 32


def commitment(seed: bytes) -> str:
    """What players are shown at the deal: it pins the seed down without giving it away."""
    return hashlib.sha256(seed).hexdigest()


def order(seed: bytes, label: str, items: Iterable[str]) -> tuple[str, ...]:
    """Sort `items` by HMAC-SHA256(seed, "<label>:<item>"): a fresh shuffle for each label."""
    return tuple(
        sorted(items, key=lambda item: hmac.digest(seed, f"{label}:{item}".encode(), "sha256"))
    )
