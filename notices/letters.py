"""Gathers all that is due to a reader into one letter, and sends it."""

import logging
from collections.abc import Sequence

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db import connection
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.adapter import can_send_email
from notices import bulletins, mail_server, preferences, stop_links, waiting
from notices.bulletins import Bulletin
from notices.models import Subscription

logger = logging.getLogger(__name__)

MOST_IN_A_ROW = 20


def send_some() -> None:
    for _turn in range(MOST_IN_A_ROW):
        if not waiting.due(by_mail=True).exists():
            return
        if leased := waiting.lease_letter():
            _send(leased[0].subscription, list(bulletins.prepare(leased)))


def _send(reader: Subscription, news: Sequence[Bulletin]) -> None:
    notices = [notice for each in news for notice in each.notices]
    if not (
        news and can_send_email() and (address := preferences.confirmed_address(reader.player))
    ):
        waiting.remove(notices)
        waiting.hold_letters(reader, None)
        return
    with translation.override(reader.language):
        letter = _letter(reader, address, news)
    connection.close()
    handed_over = False
    try:
        with mail_server.connected() as server:
            # It may arrive though a crash or a hang keeps the answer from us.
            waiting.hold_letters(reader, timezone.now() + waiting.BETWEEN_LETTERS)
            connection.close()
            handed_over = True
            server.send_messages([letter])
    except (OSError, ValueError) as error:
        # Only the kind of error: the server's own words may hold the address.
        logger.warning("A notice was not mailed (%s). Check EMAIL_URL.", type(error).__name__)
        retry_at = waiting.try_again(notices)
        if not handed_over or isinstance(error, mail_server.REFUSALS):
            waiting.hold_letters(reader, retry_at)
    else:
        waiting.hold_letters(reader, timezone.now() + waiting.BETWEEN_LETTERS)
        waiting.remove(notices)


def _letter(reader: Subscription, address: str, news: Sequence[Bulletin]) -> EmailMultiAlternatives:
    site = settings.OLDMAID_PUBLIC_URL or reader.site_url
    stop_url = site + stop_links.path_for(reader.player)
    urgent_first = sorted(news, key=lambda each: (each.deadline is None, each.deadline))
    context = {"user": reader.player.user, "news": urgent_first, "site": site, "stop_url": stop_url}
    letter = EmailMultiAlternatives(
        subject=news[0].words.title if len(news) == 1 else _("News from your games"),
        body=render_to_string("notices/letter.txt", context),
        from_email=get_adapter().get_from_email(),
        to=[address],
        headers={
            "List-Unsubscribe": f"<{stop_url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
    letter.attach_alternative(render_to_string("notices/letter.html", context), "text/html")
    return letter
