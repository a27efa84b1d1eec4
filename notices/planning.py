"""Writes the notices that a change to a table calls for, in that change's own transaction."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.signals import TableChanged
from games.table.state import Table
from games.timing import as_datetime
from notices import hours, occasions
from notices.models import Kind, Notice, Subscription

_AT_ONCE = (Kind.SEATED, Kind.ENDED)
"""The others wait, in case the player is there and acts."""


def plan(change: TableChanged) -> None:
    """A new notice takes the place of an unsent one of its kind, so they cannot pile up."""
    before, after = change.before, change.after
    news = occasions.news(before, after, change.now)
    renewed: tuple[Kind, ...] = ()
    if occasions.turn_at(after) != occasions.turn_at(before):
        renewed = occasions.OF_A_TURN
    elif occasions.deadline_at(after) != occasions.deadline_at(before):
        renewed = (Kind.REMINDER,)
    unsent = Notice.objects.filter(room=change.code)
    if renewed:
        unsent.filter(kind__in=renewed).delete()
    for kind, players in news.items():
        unsent.filter(kind=kind, subscription__player__in=players).delete()
    if (seat := occasions.awaited(after)) and seat.holder:
        news |= {kind: {seat.holder} for kind in renewed}
    if not news:
        return
    concerned = Subscription.objects.filter(player__in=set().union(*news.values()), stopped=False)
    notices: list[Notice] = []
    for each in concerned.select_related("player"):
        kinds = [kind for kind, players in news.items() if each.player_id in players]
        notices += _notices(each, kinds, change.code, after, as_datetime(change.now))
    Notice.objects.bulk_create(notices)


def plan_waiting_turns(subscription: Subscription) -> None:
    """For a subscription that came after those turns began. Call it in `changing_players`."""
    subscription.notices.filter(kind__in=occasions.OF_A_TURN).delete()
    notices: list[Notice] = []
    for room in subscription.player.rooms.all():
        if (seat := occasions.awaited(room.table)) and seat.holder == subscription.player_id:
            kinds = occasions.OF_A_TURN
            notices += _notices(subscription, kinds, room.code, room.table, timezone.now())
    Notice.objects.bulk_create(notices)


def _notices(
    subscription: Subscription, kinds: Collection[Kind], code: str, table: Table, now: datetime
) -> Iterator[Notice]:
    # Whatever happens together is due together, and so is sent as one.
    waits = not any(kind in _AT_ONCE for kind in kinds)
    soon = now + timedelta(seconds=settings.OLDMAID_NOTICE_SECONDS if waits else 0)
    for kind in kinds:
        due_at = _reminder_time(subscription, table, now) if kind == Kind.REMINDER else soon
        if due_at:
            yield Notice(
                subscription=subscription,
                room_id=code,
                kind=kind,
                version=table.version,
                due_at=due_at,
                scheduled_at=now,
            )


def _reminder_time(subscription: Subscription, table: Table, now: datetime) -> datetime | None:
    """None if it has passed, as when an outage has added a little to a turn that was nearly up."""
    if (deadline := occasions.deadline_at(table)) is None:
        return None
    turn = timedelta(seconds=table.options.turn_seconds)
    zone = hours.zone_named(subscription.player.time_zone)
    due_at = hours.reminder_time(as_datetime(deadline), turn, zone)
    return due_at if due_at > now else None
