"""Web processes hold their sockets on a lease, so that presence comes true after a kill -9."""

import logging
from collections.abc import Collection
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.engine.refusal import Refusal
from games.models import Connection, Heartbeat, Node, Room
from games.services import presence
from games.services.news import announce

logger = logging.getLogger(__name__)
LEASE = timedelta(seconds=10)
ROOMS_PER_COMMIT = 50
_JOB = "reaper"


def register(node: str) -> None:
    Node.objects.update_or_create(id=node, defaults={"seen_at": timezone.now()})


def renew(node: str) -> bool:
    """False if the node was given up for dead, and its sockets with it."""
    return bool(Node.objects.filter(id=node).update(seen_at=timezone.now()))


def revisions(node: str) -> dict[str, int]:
    """The stored revision of each room that the node has a socket in."""
    codes = Connection.objects.filter(node=node).values("room")
    return dict(Room.objects.filter(code__in=codes).values_list("code", "revision"))


def reap_dead() -> None:
    now = timezone.now()
    last_run, _ = Heartbeat.objects.get_or_create(job=_JOB, defaults={"at": now})
    if now - last_run.at > LEASE / 2:
        # The database may have been down, and then nobody could renew: all get a fresh lease.
        Node.objects.update(seen_at=now)
    Heartbeat.objects.filter(job=_JOB).update(at=now)
    retire(list(Node.objects.filter(seen_at__lt=now - LEASE).values_list("id", flat=True)))


def retire_all() -> None:
    retire(list(Node.objects.values_list("id", flat=True)))


def retire(nodes: Collection[str]) -> None:
    if nodes:
        release(Connection.objects.filter(node__in=nodes))
        Node.objects.filter(id__in=nodes, connections=None).delete()


def release(sockets: QuerySet[Connection]) -> None:
    """Forget sockets that are gone, and show their seats as offline."""
    codes = iter(presence.rooms_of(sockets))
    while batch := list(islice(codes, ROOMS_PER_COMMIT)):
        with transaction.atomic():
            news = []
            for code in batch:
                try:
                    with transaction.atomic():
                        news.append(presence.depart(code, sockets)[1])
                except (Refusal, ValueError) as error:
                    # A refusal only means that the room has been closed.
                    if not isinstance(error, Refusal):
                        logger.warning("Room %s cannot be read; dropping its sockets.", code)
                    sockets.filter(room=code).delete()
            announce(*news)
