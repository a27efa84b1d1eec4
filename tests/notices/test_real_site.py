"""Through `oldmaid serve`, with its own beat and worker."""

import pytest

from tests.support.push import HANG, push_service
from tests.support.site import Site, complaint_in, oldmaid
from tests.support.waiting import PATIENCE


@pytest.fixture
def service():
    with push_service() as running:
        yield running


def awaited_device(site, service):
    """Deal a slow match, and subscribe whoever it waits for."""
    while True:
        sockets = site.table(2, by_turns="on")
        state = sockets[0].state
        if state["phase"] == "playing":
            actor = state["source"] if state["step"] == "offer" else state["turn"]
            (visitor,) = [each.visitor for each in sockets if each.state["you"] == actor]
            return visitor, service.device()


def test_a_crash_loses_neither_a_waiting_notice_nor_one_on_its_way(own_site, service):
    site = own_site(OLDMAID_PUSH_ORIGINS=service.origin, OLDMAID_NOTICE_SECONDS=2)
    (early, on_its_way), (late, still_waiting) = (awaited_device(site, service) for _ in range(2))
    on_its_way.answer = HANG
    first = on_its_way.subscribe(early).wait_for()
    on_its_way.answer = 201
    still_waiting.subscribe(late)
    site.kill()
    site.start()
    assert still_waiting.wait_for().title == "It’s your turn"
    repeat = on_its_way.wait_for(2, timeout=2 * PATIENCE)
    assert (repeat.tag, repeat.headers["Topic"]) == (first.tag, first.headers["Topic"])
    assert repeat.key == first.key
    assert "Traceback" not in site.output


@pytest.mark.cluster
def test_a_subscription_outlives_a_restore_on_another_machine(
    own_site, data_folder, service, tmp_path
):
    settings = {"OLDMAID_PUSH_ORIGINS": service.origin, "DATABASE_URL": ""}
    old = own_site(OLDMAID_NOTICE_SECONDS=0, **settings)
    visitor, device = awaited_device(old, service)
    device.answer = 503
    device.subscribe(visitor)
    key = visitor.get("/notices/settings.json").json()["key"]
    old.kill()
    assert old.run("backup", copy := tmp_path / "copy.sqlite3").returncode == 0
    folder = data_folder()
    assert oldmaid("restore", copy, OLDMAID_DATA_DIR=folder).returncode == 0
    device.pushes.clear()
    with Site(OLDMAID_DATA_DIR=folder, **settings):
        assert device.wait_for(timeout=2 * PATIENCE).key == key


@pytest.mark.drill
def test_a_push_origin_with_a_path_is_refused(tmp_path):
    ran = oldmaid("check", OLDMAID_DATA_DIR=tmp_path, OLDMAID_PUSH_ORIGINS="https://push.example/x")
    assert "OLDMAID_PUSH_ORIGINS" in complaint_in(ran)
