"""Web processes hold their sockets on a lease, so that presence comes true after a kill -9."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.locks import players_fixed
from games.models import Connection, Heartbeat, Node, Room
from games.services import batches, news, sockets, store, uptime

LEASE = timedelta(seconds=10)
LEASE_UNHEARD = timedelta(seconds=4)
"""For a node that has also left Redis."""
_JOB = "reaper"


def renew(node: str) -> None:
    lease = Node(node, seen_at=timezone.now())
    Node.objects.bulk_create(
        [lease], update_conflicts=True, unique_fields=["id"], update_fields=["seen_at"]
    )


def are_many() -> bool:
    """Without Redis there is one process, which needs no lease: it clears up as it starts."""
    return bool(settings.REDIS_URL)


def leases_are_renewed() -> bool:
    return not are_many() or Node.objects.filter(seen_at__gt=timezone.now() - LEASE).exists()


def any_serving() -> bool:
    """Whether a web process is there to take a move. A killed one keeps its lease for a while."""
    return not are_many() or bool(news.listening(_leased()))


def not_listening() -> set[str]:
    """Those that have been killed, or have lost Redis, and still hold a lease."""
    leased = _leased()
    return leased - news.listening(leased)


def sockets_of(node: str) -> dict[str, bool]:
    """By id, whether each of the node's sockets has been dismissed."""
    return dict(Connection.objects.filter(node=node).values_list("id", "dismissed"))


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
    killed = Q(id__in=not_listening(), seen_at__lt=now - LEASE_UNHEARD)
    _retire(Node.objects.filter(Q(seen_at__lt=now - LEASE) | killed))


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
    rooms = store.lock_all(codes)
    gone.filter(room__in=codes).delete()
    done = sockets.show_presence(rooms.values(), sockets.open_in(rooms))
    news.announce(*[item for _, item in done.values()])


def _leased() -> set[str]:
    return set(Node.objects.values_list("id", flat=True))


def _retire(nodes: QuerySet[Node]) -> None:
    """The query runs again for each batch, so a node that renews meanwhile keeps the rest."""
    if nodes.exists():
        if (stranded := Connection.objects.filter(node__in=nodes)).exists():
            # Its players need time to find another.
            uptime.interrupt()
            release(stranded)
        nodes.filter(connections=None).delete()
