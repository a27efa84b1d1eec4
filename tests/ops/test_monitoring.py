"""/healthz and /metrics. test_lose_nothing.py asks them of a cluster, and in an outage."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from core.histograms import Histogram
from games.services import deadlines, nodes, rooms
from games.table.state import Options
from tests.support.matches import BOT, guest, record_match
from tests.support.waiting import eventually

pytestmark = pytest.mark.django_db
TOKEN = {"Authorization": "Bearer open sesame"}


@pytest.fixture
def scrape(client, settings):
    settings.OLDMAID_METRICS_TOKEN = "open sesame"

    def samples():
        families = text_string_to_metric_families(client.get("/metrics", headers=TOKEN).text)
        return {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}

    return samples


@pytest.mark.parametrize("seconds_ago", [11, -3600])
def test_health_follows_the_sweep(client, seconds_ago, time_machine):
    assert client.get("/healthz").status_code == 503
    deadlines.sweep()
    assert client.get("/healthz").text == "ok"
    time_machine.move_to(timezone.now() + timedelta(seconds=seconds_ago))
    stale = client.get("/healthz")
    assert (stale.status_code, stale.text) == (503, "deadlines are not being swept")


def test_health_fails_once_no_web_process_can_write_its_lease(client, settings, time_machine):
    settings.REDIS_URL = "redis://127.0.0.1:1/0"
    nodes.renew("node")
    deadlines.sweep()
    assert client.get("/healthz").text == "ok"
    time_machine.move_to(timezone.now() + timedelta(seconds=11))
    deadlines.sweep()
    assert client.get("/healthz").text == "the database cannot be written"


@pytest.mark.parametrize("sent", ["Bearer ", "Bearer open sesame"])
def test_there_are_no_metrics_until_a_token_is_set(client, sent):
    assert client.get("/metrics", headers={"Authorization": sent}).status_code == 404


@pytest.mark.parametrize("sent", ["", "Bearer ", "Bearer open", "open sesame", "Bearer sésame"])
def test_metrics_need_the_token(client, scrape, sent):
    reply = client.get("/metrics", headers={"Authorization": sent})
    assert (reply.status_code, "oldmaid_" in reply.text) == (401, False)


def test_matches_are_counted(scrape):
    record_match([guest(), BOT])
    rooms.open_room(guest(), Options(60))
    dealt = rooms.play_bots(guest(), Options(60), None).table
    samples = scrape()
    assert samples["oldmaid_matches_under_way",] == bool(dealt.under_way)
    assert samples["oldmaid_matches_finished_total",] == 1 + dealt.matches


def test_timings_from_several_processes_add_up(scrape, monkeypatch):
    monkeypatch.setattr("core.histograms.SHARE_SECONDS", 0)
    here, there = (Histogram("trial", "A trial.", (0.1, 1)) for _ in range(2))
    monkeypatch.setattr("server.views.metrics.MOVE_LATENCY", here)
    here.observe(0.1)
    there.observe(0.05)
    there.observe(0.5)
    there.observe(7)
    eventually(lambda: scrape()["oldmaid_trial_seconds_sum",] == 7.65)
    eventually(lambda: scrape()["oldmaid_trial_seconds_count",] == 4)
    samples = scrape()
    assert [samples["oldmaid_trial_seconds_bucket", le] for le in ("0.1", "1.0", "+Inf")] == [
        2,
        3,
        4,
    ]


def test_health_fails_while_the_home_page_cannot_be_drawn(client):
    deadlines.sweep()
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE games_room RENAME TO mislaid")
    reply = client.get("/healthz")
    assert (reply.status_code, reply.text) == (503, "the home page cannot be drawn")


def test_health_fails_while_a_static_file_is_not_collected(client, settings):
    deadlines.sweep()
    hashing = "servestatic.storage.CompressedManifestStaticFilesStorage"
    settings.STORAGES = {"staticfiles": {"BACKEND": hashing}}
    assert client.get("/healthz").text == "the home page cannot be drawn"


def test_health_is_told_at_any_address_and_sets_no_cookie(client, settings):
    deadlines.sweep()
    settings.ALLOWED_HOSTS = [".oldmaid.example"]
    reply = client.get("/healthz", headers={"Host": "10.0.0.7"})
    assert (reply.text, dict(reply.cookies)) == ("ok", {})
