"""Whole matches on the real site."""

import hashlib
import json

import pytest

from tests.support.visitor import play_out, start


@pytest.mark.parametrize("options", [{}, {"rules": "babanuki", "bluff": "on"}])
def test_friends_play_a_match_whose_record_verifies_and_then_a_rematch(site, options, tmp_path):
    sockets = site.table(3, **options)
    dealt = start(sockets)
    stranger = site.visitor()
    assert stranger.get(f"/matches/{dealt['match']}.json").status_code == 404
    ended = play_out(sockets)

    record = stranger.get(f"/matches/{dealt['match']}.json").json()
    assert hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest() == dealt["commitment"]
    assert record["seats"] == [{"name": seat["name"], "bot": False} for seat in ended["seats"]]
    loser, places = ended["result"]["loser"], ended["result"]["places"]
    assert record["result"] == {"loser": loser, "reason": "old_maid", "places": places}
    assert len(record["draws"]) == ended["move"]
    (file := tmp_path / "match.json").write_text(json.dumps(record))
    assert site.run("verify", file).returncode == 0

    for socket in sockets:
        socket.do("rematch")
    assert sockets[-1].state["match"] != dealt["match"]


def test_play_bots_now_is_one_request_to_a_dealt_match_of_four(site):
    visitor = site.visitor()
    socket = visitor.connect(visitor.open_room("/play/"))
    assert [seat["bot"] for seat in socket.state["seats"]] == [False, True, True, True]
    assert socket.state["match"]
    assert play_out([socket])["result"]["reason"] == "old_maid"


def test_a_watcher_follows_the_match_with_no_seat_and_no_cards(site):
    sockets = site.table(2)
    start(sockets)
    watcher = site.visitor().connect(sockets[0].code)
    play_out(sockets)
    watcher.wait(lambda state: state["phase"] == "finished")
    assert {(frame["you"], len(frame["hand"])) for frame in watcher.frames} == {(None, 0)}


def test_a_forfeit_is_recorded_with_the_match_as_played_out(site):
    host, guest = sockets = site.table(2)
    match = start(sockets)["match"]
    guest.do("forfeit", match=match)
    result = host.visitor.get(f"/matches/{match}.json").json()["result"]
    assert (result["loser"], result["reason"]) == (1, "forfeit")
    assert result["played_out_loser"] in (0, 1)


def test_gestures_reach_the_room_and_change_nothing(site):
    sockets = site.table(2)
    state = start(sockets)
    mover, source = sockets[state["turn"]], sockets[state["source"]]
    mover.send("point", index=0)
    assert source.next("point").items() >= {"seat": state["turn"], "index": 0}.items()
    source.send("react", emote="gasp")
    assert mover.next("react").items() >= {"seat": state["source"], "emote": "gasp"}.items()
    assert source.refused("point", index=0) == "not_your_turn"
    assert mover.refused("point", index=99) == "bad_index"
    assert mover.state["version"] == state["version"]


def test_the_host_hears_a_fifth_friend_knock(site):
    host, *_ = site.table(4)
    fifth = site.visitor()
    fifth.join(host.code, name="Ed")
    assert "The host knows" in fifth.get(f"/r/{host.code}/").text
    assert host.next("knock")["name"] == "Ed"
