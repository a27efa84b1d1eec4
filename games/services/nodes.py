"""Web processes hold their sockets on a lease, so that presence comes true after a kill -9."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone
from more_itertools import first, last, map_reduce

from accounts.locks import players_fixed
from games.engine.refusal import Refusal
from games.models import Connection, Heartbeat, Node, Room
from games.services import batches, news, sockets

LEASE = timedelta(seconds=10)
_JOB = "reaper"


def renew(node: str) -> None:
    lease = Node(node, seen_at=timezone.now())
    Node.objects.bulk_create(
        [lease], update_conflicts=True, unique_fields=["id"], update_fields=["seen_at"]
    )


def any_serving() -> bool:
    """Whether a web process is there to take a move. A killed one keeps its lease for a while."""
    return news.anyone_listens(Node.objects.values_list("id", flat=True))


def socket_ids(node: str) -> set[str]:
    return set(Connection.objects.filter(node=node).values_list("id", flat=True))


def revisions(node: str) -> dict[str, int]:
    """The stored revision of each room that the node has a socket in."""
    codes = Connection.objects.filter(node=node).values("room")
    return dict(Room.objects.filter(code__in=codes).values_list("code", "revision"))


def reap_dead() -> None:
    now = timezone.now()
    last_run, _ = Heartbeat.objects.get_or_create(job=_JOB, defaults={"at": now})
    if abs(now - last_run.at) > LEASE / 2:
        # The database may have been down, or the clock may have been set: all get a fresh lease.
        Node.objects.update(seen_at=now)
    Heartbeat.objects.filter(job=_JOB).update(at=now)
    _retire(Node.objects.filter(seen_at__lt=now - LEASE))


def retire_all() -> None:
    _retire(Node.objects.all())


def retire(node: str) -> None:
    _retire(Node.objects.filter(id=node))


def release(gone: QuerySet[Connection]) -> None:
    """Forget sockets that are gone, and show their seats as offline."""
    for batch in batches.of(sockets.rooms_of(gone)):
        if failed := batches.together_or_alone(batch, partial(_release_together, gone)):
            gone.filter(room__in=failed).delete()


@players_fixed()
def _release_together(gone: QuerySet[Connection], codes: Sequence[str]) -> None:
    leaving = map_reduce(gone.filter(room__in=codes).values_list("room", "id"), first, last)
    items = []
    for code in sorted(leaving):
        with suppress(Refusal):
            items.append(sockets.depart(code, *leaving[code])[1])
    # A room that has closed refuses, and still has its rows.
    gone.filter(room__in=codes).delete()
    news.announce(*items)


def _retire(nodes: QuerySet[Node]) -> None:
    """The query runs again for each room, so a node that renews meanwhile keeps the rest."""
    if nodes.exists():
        release(Connection.objects.filter(node__in=nodes))
        nodes.filter(connections=None).delete()
