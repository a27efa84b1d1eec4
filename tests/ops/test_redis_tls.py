"""The channel layer, the cache and Celery each read REDIS_URL, and must agree on `rediss://`."""

import pytest

from tests.support.certificate import certify
from tests.support.cluster import Cluster
from tests.support.site import oldmaid
from tests.support.visitor import play_out, start

pytestmark = [pytest.mark.cluster, pytest.mark.drill]


@pytest.fixture(scope="module")
def cluster(site_settings, tmp_path_factory):
    data = site_settings()["OLDMAID_DATA_DIR"]
    certificate = certify(tmp_path_factory.mktemp("redis"))
    settings = {"OLDMAID_DATA_DIR": data, "OLDMAID_BOT_SECONDS": 0}
    with Cluster(webs=1, redis_certificate=certificate, **settings) as cluster:
        yield cluster


def test_the_workers_bot_moves_reach_a_player(cluster):
    visitor = cluster.webs[0].visitor()
    socket = visitor.connect(visitor.open_room())
    socket.do("add_bot")
    start([socket])
    assert play_out([socket])["phase"] == "finished"


@pytest.mark.parametrize("role", ["worker", "beat"])
def test_a_certificate_from_an_unknown_authority_stops_start_up(cluster, role):
    without_authority = cluster.redis.url.partition("?")[0]
    refusal = oldmaid(role, **cluster.settings | {"REDIS_URL": without_authority})
    assert refusal.returncode != 0
    assert "certificate verify failed" in refusal.stderr
