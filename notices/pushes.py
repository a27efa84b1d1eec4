"""Sends a batch of Web Pushes at once, so that a service that hangs holds up no other.

pywebpush encrypts them. It does not post them, because it would follow a redirect, and read an
answer of any length.
"""

import asyncio
import logging
import time
from collections.abc import Mapping
from datetime import timedelta
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import urlsplit

import aiohttp
import msgspec
from django.conf import settings
from django.db import connection
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from py_vapid import Vapid
from pywebpush import WebPusher

from notices import bulletins, endpoints, subscriptions, vapid, waiting
from notices.bulletins import Bulletin
from notices.models import Subscription

logger = logging.getLogger(__name__)

BATCH = 50
LONGEST_SECONDS = 10
KEPT_WITHOUT_DEADLINE = timedelta(days=7)
_TOKEN_SECONDS = 12 * 3600
# Wording and encrypting a batch in one go would keep live tables from the interpreter.
_APART_SECONDS = 0.015
# Answers that come together are stored together.
_GATHERING_SECONDS = 0.5
_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_WORTH_ANOTHER_TRY = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class _Answer(NamedTuple):
    status: int | None
    """None if the service could not be reached, or did not answer in time."""
    retry_after: timedelta = timedelta(0)


def send_some() -> None:
    leased = waiting.lease_pushes(BATCH)
    connection.close()
    signer = Vapid(vapid.private_key(), conf={"no-strict": True})
    sending: dict[asyncio.Task[_Answer], Bulletin] = {}
    # The loop runs only while this waits, because Django refuses a query inside one.
    with asyncio.Runner() as runner:
        for bulletin in bulletins.prepare(leased):
            sending[runner.get_loop().create_task(_send(bulletin, signer))] = bulletin
            runner.run(asyncio.sleep(_APART_SECONDS))
        while sending:
            connection.close()
            done, _ = runner.run(asyncio.wait(sending, timeout=_GATHERING_SECONDS))
            _settle([(sending.pop(task), task.result()) for task in done])


async def _send(bulletin: Bulletin, signer: Vapid) -> _Answer:
    address = bulletin.subscription.endpoint
    # Asked again, because the operator may have taken it off the list.
    if not (service := endpoints.service_of(address)):
        return _Answer(HTTPStatus.GONE)
    headers = _headers(bulletin) | signer.sign(_claims(bulletin.subscription, service))
    try:
        async with (
            asyncio.timeout(LONGEST_SECONDS),
            aiohttp.ClientSession() as session,
            session.post(
                address, data=_encrypted(bulletin), headers=headers, allow_redirects=False
            ) as reply,
        ):
            answer = _Answer(reply.status, _retry_after(reply.headers))
    except (aiohttp.ClientError, OSError, ValueError) as error:
        # Only the kind of error: its words may hold the endpoint, which is a secret.
        logger.warning("A push to %s failed (%s).", service, type(error).__name__)
        return _Answer(None)
    if reply.status >= HTTPStatus.MULTIPLE_CHOICES and reply.status not in _GONE:
        logger.warning("A push to %s was refused (%s).", service, reply.status)
    return answer


def _settle(answers: list[tuple[Bulletin, _Answer]]) -> None:
    finished = []
    for bulletin, (status, retry_after) in answers:
        if status is None or status in _WORTH_ANOTHER_TRY or status >= 500:
            waiting.try_again(bulletin.notices, retry_after)
        elif status not in _GONE:
            finished += bulletin.notices
    waiting.remove(finished)
    gone = [each.subscription.endpoint for each, answer in answers if answer.status in _GONE]
    subscriptions.end(Subscription.objects.filter(endpoint__in=gone))


def _encrypted(bulletin: Bulletin) -> bytes:
    to = bulletin.subscription
    with translation.override(to.language):
        direction = "rtl" if translation.get_language_bidi() else "ltr"
    payload = {
        **bulletin.words._asdict(),
        "url": bulletin.path,
        "tag": bulletin.code,
        "lang": to.language,
        "dir": direction,
    }
    pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
    return bytes(pusher.encode(msgspec.json.encode(payload), "aes128gcm")["body"])


def _headers(bulletin: Bulletin) -> dict[str, str]:
    lifetime = bulletin.deadline - timezone.now() if bulletin.deadline else KEPT_WITHOUT_DEADLINE
    return {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(0, int(lifetime.total_seconds()))),
        # The service can read this, and a table's code would let it sit down there.
        "Topic": salted_hmac(__name__, bulletin.code, algorithm="sha256").hexdigest()[:32],
    }


def _claims(subscription: Subscription, service: str) -> dict[str, str | int]:
    """`sub` tells the service who is sending. It must be an https: or a mailto: address."""
    site = urlsplit(settings.OLDMAID_PUBLIC_URL or subscription.site_url)
    expires = int(time.time()) + _TOKEN_SECONDS
    return {"aud": service, "sub": f"https://{site.hostname}", "exp": expires}


def _retry_after(headers: Mapping[str, str]) -> timedelta:
    seconds = headers.get("Retry-After", "")
    return timedelta(seconds=int(seconds) if seconds.isdecimal() and len(seconds) < 10 else 0)
