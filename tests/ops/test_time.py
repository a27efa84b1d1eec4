"""Deadlines across an outage, and on clocks that are wrong."""

import signal
import time
from contextlib import contextmanager

import pytest

from games.services.uptime import LONGEST_GAP_SECONDS
from tests.support.cluster import Cluster
from tests.support.environment import clean_environment
from tests.support.site import Process, Site
from tests.support.visitor import start
from tests.support.waiting import eventually
from tests.support.wrong_clock import oldmaid_on_wrong_clock

pytestmark = pytest.mark.drill
TURN = 3


@contextmanager
def stopped(*processes, by=signal.SIGKILL):
    for process in processes:
        process.stop(by)
    yield
    for process in processes:
        process.start()


def assert_clock_restarts(site, outage, *, lasting=0):
    """The outage takes in a deadline. The card is drawn only a whole turn after it has ended."""
    sockets = site.table(4)
    before = start(sockets)
    with outage:
        time.sleep(max(lasting, before["deadline"] / 1000 + 0.5 - time.time()))
        over_at = time.time() * 1000

    def watch():
        watcher = site.visitor().dial(sockets[0].code)
        return watcher.read()["type"] == "state" and watcher

    after = eventually(watch).wait(lambda state: state["last"])
    # Each later draw would have taken a turn of its own.
    first_draw_at = after["clock_started"] - (after["move"] - 1) * TURN * 1000
    assert first_draw_at >= over_at + TURN * 1000
    assert after["log"][0]["auto"]


def test_one_process_killed_or_frozen_across_a_deadline(own_site):
    site = own_site(OLDMAID_TURN_SECONDS=TURN)
    assert_clock_restarts(site, stopped(site))
    assert_clock_restarts(site, site.frozen(), lasting=LONGEST_GAP_SECONDS + 0.5)


def test_a_clock_set_back_stops_no_deadline(site_settings, tmp_path):
    program = oldmaid_on_wrong_clock(tmp_path / "offset", 0)
    with Site(program=program, **site_settings(OLDMAID_TURN_SECONDS=1)) as site:
        sockets = site.table(4)
        before = start(sockets)
        (tmp_path / "offset").write_text("-3600")
        back = sockets[0].wait(lambda state: state["now"] < before["now"])
        assert sockets[0].wait(lambda state: state["move"] > back["move"])["last"]["auto"]
        eventually(site.is_healthy)
        assert "Traceback" not in site.output


@pytest.fixture(scope="module")
def _cluster(site_settings):
    data = site_settings()["OLDMAID_DATA_DIR"]
    with Cluster(webs=1, OLDMAID_DATA_DIR=data, OLDMAID_TURN_SECONDS=TURN) as cluster:
        yield cluster


@pytest.fixture
def cluster(_cluster):
    _cluster.mend()
    return _cluster


@pytest.mark.cluster
def test_the_worker_draws_nothing_while_no_web_process_is_up(cluster):
    assert_clock_restarts(cluster.webs[0], stopped(*cluster.webs))


@pytest.mark.cluster
def test_a_web_process_killed_across_a_deadline_while_another_serves(cluster):
    with cluster.role("web") as doomed:
        sockets = doomed.table(4)
        before = start(sockets)
        doomed.kill()
        time.sleep(before["deadline"] / 1000 + 1 - time.time())
        back = cluster.webs[0].visitor().connect(sockets[0].code)
        assert back.state["move"] == 0
        back.wait(lambda state: not any(seat["connected"] for seat in state["seats"]))
        assert back.wait(lambda state: state["last"])["log"][0]["auto"]


@pytest.mark.cluster
def test_the_database_down_across_a_deadline(cluster):
    assert_clock_restarts(cluster.webs[0], stopped(cluster.postgres, by=signal.SIGINT))


@pytest.mark.cluster
def test_a_worker_whose_clock_is_ahead_of_beats(cluster, tmp_path):
    cluster.worker.kill()
    command = [*oldmaid_on_wrong_clock(tmp_path / "offset", 3), "worker"]
    with Process(command, clean_environment(**cluster.settings)):
        sockets = cluster.webs[0].table(4)
        start(sockets)
        assert sockets[0].wait(lambda state: state["move"] > 1)["last"]["auto"]
        assert cluster.webs[0].is_healthy()
