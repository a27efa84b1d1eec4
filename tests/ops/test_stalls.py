"""What stalls gives no error: a frozen process or database, a locked room, a crowd at the door."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import psycopg
import pytest
import redis
from celery import Celery
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.engine.refusal import Refusal
from games.live import turnstile
from server.celery.broker import LONGEST_QUEUE, Scheduler
from tests.support.cluster import Cluster
from tests.support.servers import Redis, query
from tests.support.waiting import eventually

pytestmark = [pytest.mark.cluster, pytest.mark.drill]


@pytest.fixture(scope="module")
def cluster(site_settings):
    data = site_settings()["OLDMAID_DATA_DIR"]
    with Cluster(webs=1, OLDMAID_DATA_DIR=data) as cluster:
        yield cluster


@pytest.fixture
def web(cluster):
    (web,) = cluster.webs
    yield web
    web.send_visitors_home()
    assert "Traceback" not in web.output


@pytest.fixture
def database(cluster):
    return cluster.settings["DATABASE_URL"]


@contextmanager
def holding(database, sql, *parameters):
    with psycopg.connect(database) as connection:
        connection.execute(sql, parameters)
        yield


def online(socket):
    return [seat["connected"] for seat in socket.do("sync")["seats"]]


def test_a_locked_room_stops_no_other_table(web, database):
    (stuck,), (free,) = web.table(1), web.table(1)
    with holding(database, "SELECT 1 FROM games_room WHERE code = %s FOR UPDATE", stuck.code):
        stuck.send("add_bot")
        assert len(free.do("add_bot")["seats"]) == 2
        assert stuck.next("error")["code"] == "unavailable"
    assert len(stuck.do("add_bot")["seats"]) == 2


def test_a_silent_database_gets_players_an_error_and_leaves_no_ghost(cluster, web, database):
    host, guest = web.table(2)
    sessions = "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
    with cluster.postgres.frozen(*(pid for (pid,) in query(database, sessions))):
        host.send("add_bot")
        assert host.next("error")["code"] == "unavailable"
        guest.visitor.dial(guest.code).close()
    guest.close()
    eventually(lambda: online(host)[:2] == [True, False])


@pytest.mark.parametrize("hung", ["the server", "a table"])
def test_pages_and_health_give_up_on_a_hung_database(cluster, web, database, hung):
    (host,) = web.table(1)
    # The documented limit is as long as this browser will wait.
    paths = ["/healthz", "/", f"/r/{host.code}/"] * 10
    fetch = partial(host.visitor.get, timeout=10)
    if hung == "the server":
        pids = query(database, "SELECT pid FROM pg_stat_activity")
        hang = cluster.postgres.frozen(*(pid for (pid,) in pids))
    else:
        hang = holding(database, "LOCK TABLE django_session")
    with hang, ThreadPoolExecutor(len(paths)) as at_once:
        assert {reply.status_code for reply in at_once.map(fetch, paths)} == {503}
        assert fetch("/healthz").status_code == 503
    eventually(lambda: fetch("/").status_code == 200)
    eventually(web.is_healthy)


def test_a_process_that_was_given_up_for_dead_sends_its_pages_round_again(web, database):
    host, guest = web.table(2)
    with web.frozen():
        query(database, "UPDATE games_node SET seen_at = seen_at - interval '1 minute'")
        eventually(lambda: not query(database, "SELECT 1 FROM games_node"))
    # A newcomer takes out a fresh lease, perhaps before the process has noticed anything.
    newcomer = host.visitor.connect(host.code)
    with pytest.raises(ConnectionClosed, match="4012"):
        guest.next("nothing more")
    assert guest.visitor.connect(guest.code).state["you"] == 1
    assert online(newcomer) == [True, True]


def test_a_row_with_no_socket_behind_it_is_cleared(web, database):
    (host,) = web.table(1)
    query(
        database,
        "INSERT INTO games_connection (id, node_id, room_id, browser, address)"
        f" SELECT 'ghost', id, '{host.code}', '', '' FROM games_node",
    )
    eventually(lambda: not query(database, "SELECT 1 FROM games_connection WHERE id = 'ghost'"))
    assert online(host) == [True]


def test_refused_sockets_leave_nothing_in_redis(cluster, web):
    (host,) = web.table(1)
    for _ in range(10):
        with pytest.raises(InvalidStatus, match="403"):
            host.visitor.dial(host.code, origin="http://elsewhere.example")
    assert len(eventually(cluster.redis.subscriptions)) == 1


def test_a_crowd_goes_in_by_turns_and_those_left_waiting_are_told(monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_WAIT_SECONDS", 0.01)

    async def crowd():
        door, let_through = turnstile.Turnstile(), asyncio.Event()

        async def enter():
            async with door.turn():
                await let_through.wait()

        early = [asyncio.create_task(enter()) for _ in range(turnstile.AT_ONCE)]
        with pytest.raises(Refusal, match="very busy"):
            await asyncio.create_task(enter())
        let_through.set()
        await asyncio.gather(*early, enter())

    asyncio.run(crowd())


def test_ticks_do_not_pile_up_without_a_worker():
    with Redis() as server, redis.Redis.from_url(server.url) as client:
        app = Celery(set_as_current=False)
        app.conf.update(broker_write_url=server.url, task_ignore_result=True)
        scheduler = Scheduler(app, lazy=True)
        tick = scheduler.Entry(name="tick", task="tick", schedule=1, app=app)
        for _ in range(LONGEST_QUEUE + 5):
            scheduler.apply_entry(tick)
        assert client.llen("celery") == LONGEST_QUEUE
