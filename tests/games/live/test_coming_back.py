import pytest

from tests.support.visitor import play_out, start
from tests.support.waiting import eventually

MOMENTARY = ("now", "seats")


def lasting(state):
    return {field: value for field, value in state.items() if field not in MOMENTARY}


@pytest.mark.parametrize("phase", ["lobby", "playing", "finished"])
def test_a_reload_gives_the_same_seat_and_state(site, phase):
    host, guest = sockets = site.table(2)
    if phase != "lobby":
        start(sockets)
    if phase == "finished":
        play_out(sockets)
    guest.close()
    host.wait(lambda state: not state["seats"][1]["connected"])
    again = guest.visitor.connect(guest.code)
    assert lasting(again.state) == lasting(guest.state)
    assert again.state["seats"] == guest.state["seats"]


def test_a_seat_is_online_until_its_last_tab_closes(site):
    host, guest = site.table(2)
    second_tab = guest.visitor.connect(guest.code)
    assert second_tab.state["you"] == 1
    seen = len(host.frames) + len(host.settle())
    guest.close()
    eventually(lambda: len(guest.visitor.get("/accounts/data.json").json()["connections"]) == 1)
    host.do("add_bot")
    second_tab.wait(lambda state: len(state["seats"]) == 3)
    assert all(f["seats"][1]["connected"] for f in host.frames[seen:] if f["type"] == "state")
    second_tab.close()
    host.wait(lambda state: not state["seats"][1]["connected"])


def test_a_watching_tab_gets_the_seat_that_its_browser_takes(site):
    (host,) = site.table(1)
    friend = site.visitor()
    friend.open_room()
    tab = friend.connect(host.code)
    friend.join(host.code)
    assert tab.wait(lambda state: state["you"] == 1)["seats"][1]["connected"]


def test_a_pong_reveals_the_latest_version(site):
    host, guest = site.table(2)
    version = host.do("add_bot")["version"]
    guest.send("ping")
    assert guest.next("pong")["version"] == version


@pytest.mark.drill
def test_a_killed_server_comes_back_with_the_seats_the_offer_and_true_presence(own_site):
    site = own_site()
    sockets = site.table(3, bluff="on")
    state = start(sockets)
    source = sockets[state["source"]]
    source.move()
    offered = source.wait(lambda state: state["step"] == "draw")
    site.kill()
    site.start()

    back = source.visitor.connect(source.code)
    assert lasting(back.state) == lasting(offered)
    assert sum(seat["connected"] for seat in back.state["seats"]) == 1
    sockets = [socket.visitor.connect(socket.code) for socket in sockets]
    assert play_out(sockets)["match"] == state["match"]
