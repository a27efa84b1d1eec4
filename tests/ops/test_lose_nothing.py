"""Each thing that can fail does, with matches under way and each table split over two processes.

The tests share one cluster, and each leaves it whole.
"""

import signal
import time

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.cluster import Cluster
from tests.support.party import Party
from tests.support.servers import query
from tests.support.visitor import play_out, start
from tests.support.waiting import eventually

pytestmark = [pytest.mark.cluster, pytest.mark.drill]
IDLE_SECONDS = 40


@pytest.fixture(scope="module")
def _cluster(site_settings):
    with Cluster(
        webs=4,
        OLDMAID_DATA_DIR=site_settings()["OLDMAID_DATA_DIR"],
        OLDMAID_BOT_SECONDS=0,
        OLDMAID_TURN_SECONDS=600,
        OLDMAID_METRICS_TOKEN="a token",
    ) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def idle_table(_cluster):
    """A match that falls silent before the first test, on two processes that nothing else uses."""
    host, guest = (web.visitor() for web in _cluster.webs[2:])
    code = host.open_room()
    guest.join(code)
    sockets = [visitor.connect(code, ping_interval=None) for visitor in (host, guest)]
    start(sockets)
    return sockets, time.monotonic()


@pytest.fixture
def cluster(_cluster, idle_table):
    _cluster.mend()
    printed = {role: len(role.output) for role in _cluster.roles}
    yield _cluster
    for role, already in printed.items():
        assert "Traceback" not in (log := role.output[already:]), log
    assert "deadlock detected" not in _cluster.postgres.output


@pytest.fixture
def party(cluster):
    with Party(*cluster.webs[:2]) as party:
        yield party


def assert_gestures_cross(table):
    """A reaction is never stored, so only pub/sub can carry it to the other process."""
    for sender, receiver in (table, reversed(table)):
        heard = len(receiver.reactions_from(sender))

        def arrives(sender=sender, receiver=receiver, heard=heard):
            sender.sockets[-1].send("react", emote="clap")
            return len(receiver.reactions_from(sender)) > heard

        eventually(arrives, what="a reaction to reach the other process")


def assert_unswept_fails_health(cluster):
    def reported():
        # Spares the test the ten seconds of silence that it takes.
        ageing = "UPDATE games_heartbeat SET at = at - interval '1 minute' WHERE job = 'deadlines'"
        query(cluster.settings["DATABASE_URL"], ageing)
        return cluster.webs[0].visitor().get("/healthz").text == "deadlines are not being swept"

    eventually(reported)


def test_web_process_killed(cluster, party):
    cluster.webs[1].kill()
    party.assert_nothing_lost()
    assert party.sockets_opened() == [1, 2] * 3


@pytest.mark.parametrize("role", ["worker", "beat"])
def test_background_process_killed(cluster, party, role):
    getattr(cluster, role).kill()
    party.plays_on(party.blind, party.bluff)
    assert_unswept_fails_health(cluster)
    cluster.mend()
    party.assert_nothing_lost()
    assert party.sockets_opened() == [1] * 6


def test_two_beats_and_two_workers(cluster, party):
    clients = cluster.redis.clients_that_ran
    with cluster.role("beat"), cluster.role("worker"):
        eventually(lambda: clients("lpush") >= 2 and clients("brpop") >= 2)
        party.assert_nothing_lost()
    assert party.sockets_opened() == [1] * 6


def test_metrics_add_up_every_process(cluster, party):
    bystander = cluster.webs[2]
    eventually(lambda: bystander.metrics()["oldmaid_sockets"] == len(party.people) + 2)
    eventually(lambda: bystander.metrics()["oldmaid_matches_under_way"] > 1)
    before = bystander.metrics()
    for name in ("oldmaid_move_latency_seconds_count", "oldmaid_deadline_lag_seconds_count"):
        eventually(lambda name=name: bystander.metrics()[name] > before[name], what=name)


def test_sockets_left_idle(cluster, idle_table):
    sockets, silent_since = idle_table
    time.sleep(max(0, silent_since + IDLE_SECONDS - time.monotonic()))
    sockets[0].send("react", emote="clap")
    assert sockets[1].next("react")["seat"] == 0
    ended = play_out(sockets)
    record = sockets[0].visitor.get(f"/matches/{ended['match']}.json").json()
    assert len(record["draws"]) == ended["move"]
    assert [seat["connected"] for seat in ended["seats"]] == [True, True]


def test_redis_restarted_empty(cluster, party):
    cluster.redis.kill()
    party.plays_on(party.blind, party.bluff)
    newcomer = cluster.webs[0].visitor().sign_up("while_redis_is_down")
    cluster.webs[1].visitor().sign_in("while_redis_is_down")
    assert newcomer.get("/r/ZZZZZZ/").status_code == 404
    assert cluster.webs[1].visitor().connect(party.blind[0].code).state["you"] is None

    with cluster.role("web") as latecomer:
        watcher = latecomer.visitor().connect(party.bluff[0].code)
        watcher.wait(lambda state, first=watcher.state: state["version"] > first["version"])
        cluster.redis.start()
        eventually(lambda: len(cluster.redis.subscriptions()) == len(cluster.webs) + 1)
        party.bluff[0].sockets[-1].send("react", emote="phew")
        assert watcher.next("react")["emote"] == "phew"
        assert latecomer.stop() == 0
        assert "Traceback" not in latecomer.output

    assert_gestures_cross(party.blind)
    party.assert_nothing_lost()
    assert party.sockets_opened() == [1] * 6


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGQUIT], ids=["shut down", "crashed"])
def test_postgres_restarted(cluster, party, stop):
    host, guest = party.blind
    second_tab = guest.visitor.connect(guest.code)
    cluster.postgres.stop(stop)
    # This goodbye cannot be saved now, yet the seat must not stay online for it.
    second_tab.close()

    for table in (party.blind, party.bluff):
        eventually(
            lambda table=table: any("unavailable" in person.errors() for person in table),
            what="a move to be refused",
        )
    page = host.visitor.get(f"/r/{host.code}/")
    assert (page.status_code, "Back soon" in page.text) == (503, True)
    health = cluster.webs[0].visitor().get("/healthz")
    assert (health.status_code, health.text) == (503, "the database cannot be reached")
    # Were each to wait for the pool in turn, the last would outlast the test's patience.
    for socket in [host.visitor.dial(host.code) for _ in range(20)]:
        assert socket.next("error")["code"] == "unavailable"
        with pytest.raises(ConnectionClosed, match="4012"):
            socket.read()

    cluster.postgres.start()
    assert host.visitor.get(f"/r/{host.code}/").status_code == 200
    party.assert_nothing_lost()
    assert party.sockets_opened() == [1] * 6


def test_every_role_stops_cleanly(cluster):
    start(cluster.webs[0].table())
    for role, stop in zip(cluster.roles, [signal.SIGINT, signal.SIGTERM] * 3, strict=True):
        role.child.send_signal(stop)
    assert [role.child.wait(30) for role in cluster.roles] == [0] * 6
    assert query(cluster.settings["DATABASE_URL"], "SELECT id FROM games_connection") == []


def test_a_familys_queue_claim_and_shared_device_outlive_every_process(cluster):
    one, other = cluster.webs[:2]
    ana, ben, laptop, late = one.visitor(), other.visitor(), other.visitor(), other.visitor()
    code = ana.open_room(name="Ana", rules="classic", turn_seconds=0)
    ben.join(code, name="Ben")
    tablet = ana.connect(code)
    tablet.do("add_local", name="Mia")
    tablet.do("name_table", name="Sundays")
    bens_seat = start([tablet])["seats"][1]["id"]
    late.join(code, name="Cy")
    laptop.post(f"/r/{code}/claim/", seat=bens_seat)
    before = tablet.wait(lambda state: state["claims"])

    for role in (one, other, cluster.worker, cluster.beat):
        role.kill()
    cluster.mend()

    tablet, claimant, waiter = (each.connect(code) for each in (ana, laptop, late))
    kept = ("title", "claims", "yours", "hand")
    assert [each["name"] for each in tablet.state["waiting"]] == ["Cy"]
    assert [tablet.state[each] for each in kept] == [before[each] for each in kept]
    tablet.do("approve", id=before["claims"][0]["id"])
    claimant.wait(lambda state: state["you"] == 1)
    tablet.do("sync")
    play_out([tablet, claimant])
    tablet.do("rematch")
    claimant.do("rematch")
    state = waiter.wait(lambda state: state["match"] != before["match"])
    assert [seat["name"] for seat in state["seats"]] == ["Ana", "Ben", "Mia", "Cy"]
    assert state["you"] == 3
