"""Things that happen at once have exactly one effect."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.site import Site
from tests.support.visitor import start
from tests.support.waiting import PATIENCE, eventually


@pytest.fixture(scope="module")
def hasty_site(site_settings):
    with Site(**site_settings(OLDMAID_TURN_SECONDS=1)) as site:
        yield site


def test_a_double_click_in_each_of_two_tabs_draws_once(site):
    sockets = site.table(4)
    mover = sockets[start(sockets)["turn"]]
    tabs = [mover, mover.visitor.connect(mover.code)]
    move = mover.this_move()
    for tab in tabs * 2:
        tab.send("draw", **move, index=0)
    assert [code for tab in tabs for code in tab.settle()] == ["stale"] * 3
    assert mover.do("sync")["move"] == 1


def test_a_draw_against_its_own_timeout_takes_one_card(hasty_site):
    """Whichever wins. test_store.py has the loser read the room before the winner writes it."""
    winners = set()

    def race(delay):
        sockets = hasty_site.table(4)
        state = start(sockets)
        mover, move = sockets[state["turn"]], {"match": state["match"], "move": state["move"]}
        time.sleep(max(0, state["deadline"] / 1000 + delay - time.time()))
        mover.send("draw", **move, index=0)
        errors = mover.settle()
        (draw,) = [each for each in mover.state["log"] if each["move"] == move["move"]]
        assert errors == (["stale"] if draw["auto"] else [])
        assert sum(seat["cards"] + 2 * seat["pairs"] for seat in mover.state["seats"]) == 51
        return "timeout" if draw["auto"] else "draw"

    def each_has_won():
        # The sweep comes at some point in the quarter second after the deadline.
        delays = (-0.8, 0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.8)
        with ThreadPoolExecutor(len(delays)) as tables:
            winners.update(tables.map(race, delays))
        return winners == {"draw", "timeout"}

    eventually(each_has_won, timeout=4 * PATIENCE, what="each side to win a race")


def test_more_joins_than_seats_fill_the_table_once(site):
    (host,) = site.table(1)
    friends = [site.visitor() for _ in range(9)]
    with ThreadPoolExecutor(len(friends)) as at_once:
        replies = list(at_once.map(lambda friend: friend.join(host.code), friends))
    assert {reply.status_code for reply in replies} == {302}
    seats = [friend.connect(host.code).state["you"] for friend in friends]
    assert sorted(seat for seat in seats if seat is not None) == [1, 2, 3]
    assert len(host.do("sync")["seats"]) == 4


def test_a_newcomer_joining_many_times_at_once_takes_one_seat(site):
    (host,) = site.table(1)
    friend = site.visitor()
    friend.get(f"/r/{host.code}/")
    with ThreadPoolExecutor(4) as at_once:
        list(at_once.map(friend.join, [host.code] * 4))
    assert len(host.do("sync")["seats"]) == 2
    assert friend.connect(host.code).state["you"] == 1


def test_everyone_voting_at_once_deals_one_rematch(site):
    sockets = site.table(4)
    first = start(sockets)["match"]
    next(socket for socket in sockets if socket.state["hand"]).do("forfeit")
    for socket in sockets * 2:
        socket.send("rematch", match=first)
    assert {code for socket in sockets for code in socket.settle()} <= {"stale"}
    state = sockets[0].do("sync")
    assert state["phase"] == "playing"
    assert {frame.get("match") for frame in sockets[0].frames} - {None} == {first, state["match"]}


def test_deadlines_fire_in_a_rematch_too(hasty_site):
    sockets = hasty_site.table(4)
    first = start(sockets)["match"]
    max(sockets, key=lambda socket: len(socket.state["hand"])).do("forfeit")
    for socket in sockets:
        socket.do("rematch")
    state = sockets[0].wait(lambda state: state["match"] != first and state["last"])
    assert state["last"]["auto"]


def test_deadlines_fire_with_nobody_connected(hasty_site):
    host = hasty_site.visitor()
    code = host.open_room("/play/")

    def missed_a_turn():
        # A watcher looks in for an instant, and is gone again.
        watcher = hasty_site.visitor().connect(code)
        watcher.close()
        return watcher.state["seats"][0]["away"] or watcher.state["phase"] == "finished"

    assert eventually(missed_a_turn)
