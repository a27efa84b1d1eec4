"""Web processes hold their sockets on a lease, so that presence comes true after a kill -9."""

import logging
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


def renew(node: str) -> None:
    Node.objects.filter(id=node).update(seen_at=timezone.now())


def sockets(node: str) -> set[str]:
    return set(Connection.objects.filter(node=node).values_list("id", flat=True))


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
    _retire(Node.objects.filter(seen_at__lt=now - LEASE))


def retire_all() -> None:
    _retire(Node.objects.all())


def retire(node: str) -> None:
    _retire(Node.objects.filter(id=node))


def release(gone: QuerySet[Connection]) -> None:
    """Forget sockets that are gone, and show their seats as offline."""
    codes = iter(presence.rooms_of(gone))
    while batch := list(islice(codes, ROOMS_PER_COMMIT)):
        with transaction.atomic():
            news = []
            for code in batch:
                try:
                    with transaction.atomic():
                        news.append(presence.depart(code, gone)[1])
                except (Refusal, ValueError) as error:
                    # A refusal only means that the room has been closed.
                    if not isinstance(error, Refusal):
                        logger.warning("Room %s cannot be read; dropping its sockets.", code)
                    gone.filter(room=code).delete()
            announce(*news)


def _retire(nodes: QuerySet[Node]) -> None:
    """The query runs again for each room, so a node that renews meanwhile keeps the rest."""
    if nodes.exists():
        release(Connection.objects.filter(node__in=nodes))
        nodes.filter(connections=None).delete()
