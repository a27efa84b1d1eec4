"""Judges leased notices against their tables as they are now, and words those that still hold."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone, translation

from games.timing import as_datetime
from notices import hours, occasions, waiting, wording
from notices.models import Notice, Subscription

logger = logging.getLogger(__name__)


class Bulletin(NamedTuple):
    """All that one subscription is to be told about one table."""

    subscription: Subscription
    notices: list[Notice]
    code: str
    path: str
    words: wording.Words
    deadline: datetime | None
    """That of the reader's own turn."""


def prepare(leased: Sequence[Notice]) -> Iterator[Bulletin]:
    """Words each when it is asked for. At the end, the rest are deleted or wait for morning."""
    now = timezone.now()
    together: defaultdict[tuple[int, str], list[Notice]] = defaultdict(list)
    for notice in leased:
        together[notice.subscription_id, notice.room_id].append(notice)
    stale = []
    asleep: defaultdict[datetime, list[Notice]] = defaultdict(list)
    for notices in together.values():
        try:
            holding = [each for each in notices if _holds(each)]
            stale += [each for each in notices if each not in holding]
            zone = hours.zone_named(notices[0].subscription.player.time_zone)
            if holding and (morning := hours.when_awake(now, zone)) > now:
                asleep[morning] += holding
            elif holding:
                yield _bulletin(holding)
        except Exception:
            # One damaged room must not hold back the others' notices. Its lease will run out.
            logger.exception("A notice about table %s could not be read.", notices[0].room_id)
    waiting.remove(stale)
    for morning, notices in asleep.items():
        waiting.put_off(notices, morning)


def _holds(notice: Notice) -> bool:
    room, player = notice.room, notice.subscription.player_id
    return bool(room.state) and occasions.still_holds(
        notice.kind, notice.version, room.table, player
    )


def _bulletin(notices: list[Notice]) -> Bulletin:
    subscription, room = notices[0].subscription, notices[0].room
    player, kinds = subscription.player, {each.kind for each in notices}
    with translation.override(subscription.language):
        words = wording.words_for(kinds, room.table, player.pk, hours.zone_named(player.time_zone))
    deadline = None if kinds.isdisjoint(occasions.OF_A_TURN) else occasions.deadline_at(room.table)
    until = as_datetime(deadline) if deadline else None
    return Bulletin(subscription, notices, room.code, room.get_absolute_url(), words, until)
