"""The notices that wait to be sent: leasing them, and what becomes of them afterwards.

A lease only moves `due_at`, so after a crash the notice falls due again. No transaction here waits
for a row, so none can deadlock with a move: a row that a move has locked is being deleted.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import DateTimeField, DurationField, ExpressionWrapper, F, Q, QuerySet, Value
from django.utils import timezone

from games.table.rewind import SKEW_MS
from notices.models import BY_MAIL, Notice, Subscription

LEASE = timedelta(seconds=25)
"""Longer than a push or a letter is given."""
RETRY_AFTER = [timedelta(seconds=each) for each in (5, 30, 300, 1800, 3 * 3600)]
MOST_TRIES = len(RETRY_AFTER) + 1
BETWEEN_LETTERS = timedelta(hours=1)


def any_needs_work() -> bool:
    """Beat asks every second, so this reads only the ends of two indexes."""
    return Notice.objects.filter(Q(due_at__lte=timezone.now()) | _from_the_future()).exists()


def due(*, by_mail: bool) -> QuerySet[Notice]:
    mailed = Q(subscription__browser=BY_MAIL)
    return Notice.objects.filter(mailed if by_mail else ~mailed, due_at__lte=timezone.now())


def rewind() -> None:
    """Once the clock has been set back, each wait is as long as it was meant to be."""
    if (stranded := Notice.objects.filter(_from_the_future())).exists():
        now = timezone.now()
        wait = ExpressionWrapper(F("due_at") - F("scheduled_at"), DurationField())
        with _unlocked(stranded) as notices:
            notices.update(due_at=Value(now, DateTimeField()) + wait, scheduled_at=now)


def lease_pushes(most: int) -> list[Notice]:
    """About that many, with whatever else is due to the same browser about the same table."""
    first = list(due(by_mail=False).order_by("due_at").values_list("subscription", "room")[:most])
    browsers, rooms = {each[0] for each in first}, {each[1] for each in first}
    return _loaded(_lease(due(by_mail=False).filter(subscription__in=browsers, room__in=rooms)))


def lease_letter() -> list[Notice]:
    """All that is due to one reader. The subscription is leased too, as more may fall due."""
    with transaction.atomic():
        readers = Subscription.objects.filter(pk__in=due(by_mail=True).values("subscription"))
        if not (reader := readers.select_for_update(skip_locked=True, no_key=True).first()):
            return []
        now, theirs = timezone.now(), due(by_mail=True).filter(subscription=reader)
        if reader.next_letter_at and reader.next_letter_at > now:
            # It lies further off only if the clock has been set back.
            hold_letters(reader, until := min(reader.next_letter_at, now + BETWEEN_LETTERS))
            with _unlocked(theirs) as notices:
                notices.update(due_at=until, scheduled_at=now)
            return []
        if leased := _lease(theirs):
            hold_letters(reader, now + LEASE)
    return _loaded(leased)


def hold_letters(reader: Subscription, until: datetime | None) -> None:
    Subscription.objects.filter(pk=reader.pk).update(next_letter_at=until)


def remove(notices: Sequence[Notice]) -> None:
    if notices:
        with _unlocked(_stored(notices)) as stored:
            stored.delete()


def put_off(notices: Sequence[Notice], until: datetime) -> None:
    """Give the lease back. It does not count as a try."""
    with _unlocked(_stored(notices)) as stored:
        stored.update(due_at=until, scheduled_at=timezone.now(), tries=F("tries") - 1)


def try_again(notices: Sequence[Notice], at_least: timedelta = timedelta(0)) -> datetime:
    """Unless that was the last try. They stay together, and this returns when they are due."""
    tries, now = min(each.tries for each in notices), timezone.now()
    wait = min(max(RETRY_AFTER[min(tries, len(RETRY_AFTER)) - 1], at_least), RETRY_AFTER[-1])
    with _unlocked(_stored(notices)) as stored:
        stored.filter(tries__gte=MOST_TRIES).delete()
        stored.update(due_at=now + wait, scheduled_at=now)
    return now + wait


def _lease(notices: QuerySet[Notice]) -> list[int]:
    with _unlocked(notices) as free:
        now = timezone.now()
        # These were never answered for, as when sending them has crashed each time.
        free.filter(tries__gte=MOST_TRIES).delete()
        free.update(due_at=now + LEASE, scheduled_at=now, tries=F("tries") + 1)
        return list(free.values_list("pk", flat=True))


def _loaded(ids: Sequence[int]) -> list[Notice]:
    notices = Notice.objects.filter(pk__in=ids).order_by("pk")
    return list(notices.select_related("room", "subscription__player__user"))


def _stored(notices: Sequence[Notice]) -> QuerySet[Notice]:
    """A move may have replaced one meanwhile. The new one has another id, and is left alone."""
    return Notice.objects.filter(pk__in=[each.pk for each in notices])


@contextmanager
def _unlocked(notices: QuerySet[Notice]) -> Iterator[QuerySet[Notice]]:
    with transaction.atomic():
        free = notices.select_for_update(skip_locked=True, of=["self"])
        yield Notice.objects.filter(pk__in=list(free.values_list("pk", flat=True)))


def _from_the_future() -> Q:
    return Q(scheduled_at__gt=timezone.now() + timedelta(milliseconds=SKEW_MS))
