"""Duels on the running site, as an outside client has them."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.visitor import play_out
from tests.support.waiting import eventually


def sit_down(visitor, kind="ladder"):
    return visitor.connect(visitor.open_room(f"/{kind}/duel/"))


def look_over(socket, index):
    """As a finger does, it asks again if it was too quick for the limit on pointing."""

    def answer():
        start = len(socket.frames)
        socket.do("point", index=index)
        return next((it for it in socket.frames[start:] if it["type"] == "face"), None)

    face = eventually(answer)
    assert (face["seat"], face["index"]) == (1, index)
    return face["look"]


@pytest.mark.parametrize("kind", ["ladder", "daily", "gauntlet"])
def test_rematch_deals_each_match_until_there_is_an_outcome(site, kind):
    socket = sit_down(site.visitor(), kind)
    assert socket.state["duel"]["kind"] == kind
    losers = [play_out([socket])["result"]["loser"]]
    while not socket.state["duel"]["outcome"]:
        socket.do("rematch")
        losers.append(play_out([socket])["result"]["loser"])
    won, lost = losers.count(1), losers.count(0)
    outcome = "won" if won == 5 else "lost"
    duel = socket.state["duel"]
    assert (duel["won"], duel["lost"], duel["outcome"]) == (won, lost, outcome)
    assert won == 5 or lost == 3
    assert socket.refused("rematch") == "not_allowed"
    assert not {"tell", "weakness", "habits"} & set(json.dumps(socket.frames).split('"'))


def test_the_first_opponent_is_beaten_by_reading_its_face_in_a_showdown(site):
    visitor = site.visitor()
    socket = sit_down(visitor)
    play_out([socket])
    socket.do("call")
    for found in range(3):
        looks = [look_over(socket, index) for index in range(7)]
        (her,) = (index for index, look in enumerate(looks) if look != "calm")
        socket.do("accuse", index=her, found=found)
    assert socket.state["duel"]["outcome"] == "won"
    assert visitor.get("/ladder.json").json()["cleared"] == 1


def test_a_second_tab_gets_no_fourth_answer(site):
    visitor = site.visitor()
    socket = sit_down(visitor)
    while socket.wait(lambda state: state["deadline"] is None)["step"] != "draw":
        socket.move()
        socket.settle()
    looks = [look_over(socket, index) for index in range(3)]
    other = visitor.connect(socket.code)
    other.do("point", index=3)
    assert not [frame for frame in other.frames if frame["type"] == "face"]
    assert look_over(other, 1) == looks[1]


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


@pytest.mark.parametrize("kind", ["ladder", "daily", "gauntlet"])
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
