"""/metrics, for Prometheus. Every web process reports the whole site."""

from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector

from games.models import Connection, Match, Room
from games.services.metrics import DEADLINE_LAG, MOVE_LATENCY
from games.table.stored import decode


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.OLDMAID_METRICS_TOKEN
    if not token:
        raise Http404
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        advice = "Send OLDMAID_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(advice, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(_Site()), CONTENT_TYPE_PLAIN_0_0_4)


class _Site(Collector):
    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("oldmaid_sockets", "Open sockets.", Connection.objects.count())
        yield GaugeMetricFamily("oldmaid_matches_under_way", "Matches in play.", _under_way())
        ended = Match.objects.count()
        yield CounterMetricFamily("oldmaid_matches_finished", "Matches played to the end.", ended)
        yield from (MOVE_LATENCY.read(), DEADLINE_LAG.read())


def _under_way() -> int:
    # A match always has a deadline, so only the few rooms that have one need reading.
    count = 0
    for state in Room.objects.filter(due_at__isnull=False).values_list("state", flat=True):
        with suppress(ValueError):
            count += decode(state).under_way is not None
    return count
