"""Signing up, in and out on the real server, with sockets that were open beforehand."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets import ConnectionClosed

from tests.accounts.support import NEW_PASSWORD
from tests.support import usernames
from tests.support.visitor import PASSWORD, play_out, start

SIGNED_OUT = 4001


@pytest.fixture
def name():
    return usernames.unused()


def names(state):
    return [seat["name"] for seat in state["seats"]]


def matches_of(visitor):
    return [
        (each["id"], each["you"]) for each in visitor.get("/accounts/data.json").json()["matches"]
    ]


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.wait(lambda state: False)
    return closed.value.rcvd.code


def guest_host_and_account(site, name):
    """The sockets of a guest who hosts, an account, and a third player."""
    visitors = [site.visitor(), site.visitor().sign_up(name), site.visitor()]
    code = visitors[0].open_room(name="Host", rules="classic")
    for visitor in visitors[1:]:
        visitor.join(code, name="Third")
    return [visitor.connect(code) for visitor in visitors]


@pytest.mark.parametrize("way", ["sign_up", "sign_in"])
def test_a_guest_keeps_seat_hand_and_host_role_in_mid_match(site, name, way):
    if way == "sign_in":
        site.visitor().sign_up(name)
    sockets = host, friend = site.table(2)
    before = start(sockets)

    getattr(host.visitor, way)(name)

    friend.wait(lambda state: names(state)[0] == name)
    for socket in (host, host.visitor.connect(host.code)):
        state = socket.wait(lambda state: names(state)[0] == name)
        assert (state["you"], state["host"], state["hand"]) == (0, 0, before["hand"])
    play_out(sockets)
    assert matches_of(host.visitor) == [(before["match"], 0)]

    host.visitor.post("/accounts/logout/")
    assert close_code(host) == SIGNED_OUT


def test_guest_and_account_in_one_lobby_become_one_seat_which_hosts(site, name):
    guest, account, third = guest_host_and_account(site, name)
    guest.visitor.sign_in(name)
    for socket in (guest, account):
        state = socket.wait(lambda state: len(state["seats"]) == 2)
        assert (names(state), state["you"], state["host"]) == ([name, "Third"], 0, 0)
    assert start([guest, third])["you"] == 0


def test_guest_and_account_in_one_match_play_on_and_it_counts_once(site, name):
    sockets = guest, account, third = guest_host_and_account(site, name)
    match = start(sockets)["match"]

    guest.visitor.sign_in(name)

    states = [each.wait(lambda state: state["seats"][0]["left"]) for each in sockets]
    assert [state["you"] for state in states] == [1, 1, 2]
    assert third.do("forfeit")["phase"] == "finished"
    assert matches_of(account.visitor).count((match, 1)) == 1
    assert (match, 0) not in matches_of(account.visitor)


def test_guest_and_account_in_one_finished_match_keep_it_once(site, name):
    sockets = guest, account, third = guest_host_and_account(site, name)
    match = start(sockets)["match"]
    play_out(sockets)
    before = matches_of(account.visitor)

    guest.visitor.sign_in(name)

    assert matches_of(guest.visitor) == before
    assert (match, 1) in before
    assert names(third.wait(lambda state: len(state["seats"]) == 2)) == [name, "Third"]


def test_signing_out_or_a_new_password_ends_only_the_right_browsers_hold(site, name):
    laptop = site.visitor().sign_up(name)
    phone, tablet = site.visitor().sign_in(name), site.visitor().sign_in(name)
    code = laptop.open_room()
    on_laptop, on_phone, on_tablet = (each.connect(code) for each in (laptop, phone, tablet))

    phone.post("/accounts/logout/")
    assert close_code(on_phone) == SIGNED_OUT
    assert phone.connect(code).state["you"] is None
    assert on_tablet.do("add_bot")["you"] == 0

    passwords = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    laptop.post("/accounts/password/change/", **passwords)
    assert close_code(on_tablet) == SIGNED_OUT
    assert tablet.connect(code).state["you"] is None
    assert on_laptop.do("add_bot")["you"] == 0


def test_no_socket_that_races_a_sign_out_keeps_the_seat(site, name):
    laptop = site.visitor().sign_up(name)
    code = laptop.open_room()
    watcher = site.visitor().connect(code)
    phone = site.visitor()
    phone.http.cookies.update(laptop.http.cookies)

    def dial_after(seconds):
        time.sleep(seconds)
        return phone.dial(code)

    with ThreadPoolExecutor(20) as at_once:
        dialling = at_once.map(dial_after, [step * 0.005 for step in range(20)])
        laptop.post("/accounts/logout/")
        sockets = list(dialling)
    for socket in sockets:
        with suppress(ConnectionClosed):
            assert socket.refused("add_bot") == "not_seated"
    assert [seat["connected"] for seat in watcher.do("sync")["seats"]] == [False]


def test_deleting_an_account_in_mid_match_lets_the_others_finish(site, name):
    sockets = host, account, third = guest_host_and_account(site, name)
    start(sockets)

    account.visitor.post("/accounts/delete/", password=PASSWORD)

    assert close_code(account) == SIGNED_OUT
    host.wait(lambda state: names(state)[1] == "Former player")
    state = third.do("forfeit")
    assert state["phase"] == "finished"
    assert name not in str(state) + host.visitor.get(f"/matches/{state['match']}.json").text


def test_a_second_device_holds_the_same_hand_until_it_is_signed_out(site):
    sockets = on_old_phone, _ = site.table(2)
    hand = start(sockets)["hand"]
    new_phone = site.visitor().come_in_from(on_old_phone.visitor)
    on_new_phone = new_phone.connect(on_old_phone.code)
    assert (on_new_phone.state["you"], on_new_phone.state["hand"]) == (0, hand)

    new_phone.post("/accounts/devices/sign-out/")

    assert close_code(on_old_phone) == SIGNED_OUT
    assert on_old_phone.visitor.connect(on_old_phone.code).state["you"] is None
    assert on_new_phone.do("sync")["hand"] == hand


def test_open_tabs_lose_the_seat_at_a_switch_and_one_tap_wins_it_back(site):
    sockets = host, _ = site.table(2, name="Ana")
    hand, laptop = start(sockets)["hand"], host.visitor

    laptop.switch()

    assert close_code(host) == SIGNED_OUT
    assert laptop.connect(host.code).state["you"] is None
    assert laptop.switch("Ana").connect(host.code).state["hand"] == hand


@pytest.mark.parametrize("way", ["sign_up", "sign_in"])
def test_a_guests_other_device_does_not_follow_them_into_an_account(site, name, way):
    if way == "sign_in":
        site.visitor().sign_up(name)
    (on_phone,) = site.table(1)
    on_class_laptop = site.visitor().come_in_from(on_phone.visitor).connect(on_phone.code)

    getattr(on_phone.visitor, way)(name)

    assert close_code(on_class_laptop) == SIGNED_OUT
    assert on_phone.do("add_bot")["you"] == 0


def test_of_browsers_that_race_with_one_code_only_one_comes_in(site):
    (granny,) = site.table(1)
    code, others = granny.visitor.device_code(), [site.visitor() for _ in range(6)]
    with ThreadPoolExecutor(len(others)) as at_once:
        replies = at_once.map(lambda it: it.post("/accounts/devices/link/", code=code), others)
    assert sorted(reply.status_code for reply in replies) == [302] + [400] * 5
