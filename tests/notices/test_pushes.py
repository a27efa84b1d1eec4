"""Push services that refuse, hang or have forgotten a browser, and workers that crash."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, connections

from games.models import Room
from notices import pushes, waiting
from notices.couriers import Couriers
from notices.models import Kind, Notice
from tests.notices.support import Game, after, deliver
from tests.support.push import DRIP, FLOOD, HANG
from tests.support.waiting import PATIENCE, eventually


def unsent_turns():
    return Notice.objects.filter(kind=Kind.TURN).count()


def test_a_later_push_replaces_an_earlier_one_of_its_table_alone(game, ana, ben, clock):
    other = Game.between(ana, ben)
    after(clock, minutes=1)
    after(clock, hours=20)
    topics = {(each.tag, each.headers["Topic"]) for each in ana.device.pushes}
    assert (len(ana.device.pushes), len(topics), len(dict(topics).values())) == (4, 2, 2)
    assert dict(topics)[game.code] != dict(topics)[other.code]
    assert game.code not in str(ana.device.pushes[0].headers)


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_gone_is_deleted(game, ana, ben, clock, status):
    ana.device.answer = status
    after(clock, minutes=1)
    assert (ana.settings["push"], ben.settings["push"]) == (False, True)
    assert not Notice.objects.exists()


def test_a_service_that_is_no_longer_listed_is_sent_nothing(game, ana, clock, settings):
    settings.OLDMAID_PUSH_ORIGINS = []
    after(clock, minutes=1)
    assert (ana.told(), ana.settings["push"]) == ([], False)


@pytest.mark.parametrize("status", [302, 307, 400, 403])
def test_a_refusal_is_final_and_a_redirect_is_not_followed(game, ana, ben, clock, caplog, status):
    ana.device.answer = status
    ana.device.answer_headers = {"Location": ben.device.subscription["endpoint"]}
    after(clock, minutes=1)
    assert (len(ana.told()), ben.told(), unsent_turns()) == (1, [], 0)
    assert ana.settings["push"]
    assert f"refused ({status})" in caplog.text
    assert ana.device.path not in caplog.text


def test_a_failing_service_is_tried_six_times(game, ana, clock):
    ana.device.answer = 503
    after(clock, minutes=1)
    for wait in waiting.RETRY_AFTER:
        ana.told()
        after(clock, seconds=wait.total_seconds() - 1)
        assert ana.told() == []
        after(clock, seconds=1)
        assert len(ana.told()) == 1
    assert unsent_turns() == 0


def test_a_service_may_ask_for_a_longer_wait(game, ana, clock):
    ana.device.answer, ana.device.answer_headers = 429, {"Retry-After": 120}
    after(clock, minutes=1)
    ana.device.answer = 201
    after(clock, seconds=119)
    assert len(ana.told()) == 1
    after(clock, seconds=1)
    assert (len(ana.told()), unsent_turns()) == (1, 0)


def test_a_retry_waits_for_the_morning_too(game, ana, clock):
    ana.device.answer = 500
    after(clock, hours=8, minutes=59, seconds=58)
    after(clock, seconds=5)
    assert (len(ana.told()), unsent_turns()) == (1, 1)


@pytest.mark.parametrize("answer", [HANG, DRIP])
def test_a_service_that_never_finishes_is_given_up_on(game, ana, clock, monkeypatch, answer):
    monkeypatch.setattr(pushes, "LONGEST_SECONDS", 0.3)
    ana.device.answer = answer
    after(clock, minutes=1)
    assert Notice.objects.get(kind=Kind.TURN).tries == 1


def test_an_endless_answer_is_not_read(game, ana, clock):
    ana.device.answer = FLOOD
    after(clock, minutes=1)
    assert (len(ana.told()), unsent_turns()) == (1, 0)


def test_a_crash_repeats_a_notice_when_its_lease_ends(game, ana, clock):
    clock.shift(60)
    assert len(waiting.lease_pushes(10)) == 1
    after(clock, seconds=24)
    assert ana.told() == []
    after(clock, seconds=1)
    assert len(ana.told()) == 1


def test_a_notice_that_crashes_every_worker_is_dropped(game, clock):
    for _ in range(waiting.MOST_TRIES):
        clock.shift(60)
        assert waiting.lease_pushes(10)
    clock.shift(60)
    assert (waiting.lease_pushes(10), unsent_turns()) == ([], 0)


def test_a_clock_that_is_set_back_strands_no_lease(game, ana, clock):
    clock.shift(60)
    waiting.lease_pushes(10)
    assert not waiting.any_needs_work()
    clock.shift(timedelta(hours=-3))
    assert waiting.any_needs_work()
    deliver()
    assert (ana.told(), waiting.any_needs_work()) == ([], False)
    after(clock, seconds=25)
    assert ana.titles() == ["It’s your turn"]


def test_the_answer_for_one_turn_does_not_settle_the_next(game, ana, ben, clock):
    clock.shift(60)
    in_flight = waiting.lease_pushes(10)
    game.take_turn(ana)
    game.take_turn(ben)
    waiting.remove(in_flight)
    after(clock, minutes=1)
    assert len(ana.told()) == 1


def test_a_damaged_room_holds_back_no_other(game, ana, ben, clock):
    other = Game.between(ana, ben)
    Room.objects.filter(code=game.code).update(state="{")
    after(clock, minutes=1)
    assert [each.tag for each in ana.device.pushes] == [other.code]


@pytest.mark.django_db(transaction=True)
def test_workers_that_run_together_send_each_once(ana, ben, clock):
    codes = [Game.between(ana, ben).code for _ in range(3)]
    clock.shift(60)
    together = threading.Barrier(4, timeout=PATIENCE)

    def work(_):
        together.wait()
        try:
            pushes.send_some()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, range(4)))
    assert sorted(each.tag for each in ana.device.pushes) == sorted(codes)


@pytest.mark.django_db(transaction=True)
def test_a_hanging_service_holds_no_connection_no_move_and_no_other_push(ana, ben, service, clock):
    hanging = Game.between(ana, ben)
    Game.between(ben, ana)
    ana.device.answer = HANG
    clock.shift(60)
    used, finished = [], threading.Event()

    def job():
        used.append(connections["default"])
        pushes.send_some()
        finished.set()

    couriers = Couriers(job, most=1)
    couriers.start_one()
    ben.device.wait_for()
    ana.device.wait_for()
    eventually(lambda: unsent_turns() == 1 and used[0].connection is None)
    couriers.start_one()
    hanging.take_turn(ana)
    assert (len(used), finished.is_set()) == (1, False)
    service.closing.set()
    assert finished.wait(PATIENCE)
