"""Duels on the running site, as an outside client has them."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.visitor import play_out


def sit_down(visitor, kind="ladder"):
    return visitor.connect(visitor.open_room(f"/{kind}/duel/"))


@pytest.mark.parametrize("kind", ["ladder", "daily"])
def test_rematch_deals_each_match_until_there_is_an_outcome(site, kind):
    socket = sit_down(site.visitor(), kind)
    assert socket.state["duel"]["kind"] == kind
    losers = [play_out([socket])["result"]["loser"]]
    while not socket.state["duel"]["outcome"]:
        socket.do("rematch")
        losers.append(play_out([socket])["result"]["loser"])
    won, lost = losers.count(1), losers.count(0)
    outcome = "won" if won == 5 else "lost"
    assert socket.state["duel"] == {"kind": kind, "won": won, "lost": lost, "outcome": outcome}
    assert won == 5 or lost == 3
    assert socket.refused("rematch") == "not_allowed"
    assert not {"tell", "weakness", "habits"} & set(json.dumps(socket.frames).split('"'))


def test_its_player_cannot_change_the_table(site):
    socket = sit_down(site.visitor())
    play_out([socket])
    for kind, fields in [
        ("configure", {"bluff": False}),
        ("add_bot", {}),
        ("remove", {"id": socket.state["seats"][1]["id"]}),
        ("start", {}),
        ("leave", {}),
    ]:
        assert socket.refused(kind, **fields) == "not_allowed"


@pytest.mark.parametrize("kind", ["ladder", "daily"])
def test_asking_many_times_at_once_starts_one_duel(site, kind):
    visitor = site.visitor()
    visitor.open_room()
    with ThreadPoolExecutor(4) as pool:
        codes = set(pool.map(visitor.open_room, [f"/{kind}/duel/"] * 4))
    assert len(codes) == 1


@pytest.mark.drill
def test_a_duel_survives_a_kill(own_site):
    site = own_site()
    visitor = site.visitor()
    socket = sit_down(visitor)
    play_out([socket])
    socket.do("rematch")
    before = socket.wait(lambda state: state["deadline"] is None)
    site.kill()
    site.start()
    after = sit_down(visitor).state
    for field in ("match", "move", "hand", "duel"):
        assert after[field] == before[field]
