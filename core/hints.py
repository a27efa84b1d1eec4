"""Tells the operator which setting would put a refused request right.

Any stranger can bring one of these about, so each is logged only now and then, and what the
request said is quoted and cut short.
"""

import logging
import time

QUIET_SECONDS = 60

logger = logging.getLogger(__name__)
_quiet_until: dict[str, float] = {}


def hint(message: str, *sent: str) -> None:
    now = time.monotonic()
    if now >= _quiet_until.get(message, now):
        _quiet_until[message] = now + QUIET_SECONDS
        logger.warning(message, *(ascii(each[:100]) for each in sent))


def unknown_host(host: str) -> None:
    hint(
        "Refused a request for the host %s. If that is this site, "
        "set OLDMAID_PUBLIC_URL to its address, or add the name to ALLOWED_HOSTS.",
        host,
    )


def unknown_origin(origin: str) -> None:
    if origin == "null":
        hint(
            "Refused a form or a socket from a page that hides its address. "
            "If a proxy adds `Referrer-Policy: no-referrer`, take that header out."
        )
    else:
        hint(
            "Refused a form or a socket from a page at %s. If that is this site, set "
            "OLDMAID_PUBLIC_URL to it, and behind a proxy set OLDMAID_TRUSTED_PROXIES too.",
            origin,
        )
