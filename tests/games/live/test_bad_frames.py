import json

import pytest
from websockets import ConnectionClosed

from tests.support.visitor import start


def test_a_bad_frame_gets_an_error_and_changes_nothing(site):
    sockets = site.table(2)
    before = start(sockets)
    mover = sockets[before["turn"]]
    draw = {"type": "draw", **mover.this_move(), "index": 0}
    malformed = [
        *("", "draw", "{", "null", "7", "[]", '"draw"', "{}", '{"type": "draw", "index": NaN}'),
        "[" * 2000 + "]" * 2000,
        '{"type": "draw", "x": ' + "[" * 2000 + "]" * 2000 + "}",
        '{"type": "react", "emote": "\\ud800"}',
        json.dumps(draw).encode(),
        *(json.dumps({"type": kind}) for kind in ("cheat", None, 3, ["draw"], "draw", "remove")),
        *(json.dumps(draw | {"index": index}) for index in (True, 1.0, "0", None, [0])),
        *(json.dumps(draw | wrong) for wrong in ({"move": False}, {"move": 0.0}, {"match": 1})),
        json.dumps({"type": "react", "emote": "<b>hello</b>"}),
        json.dumps({"type": "configure", "bluff": "yes"}),
        json.dumps({"type": "add_bot", "level": "genius"}),
    ]
    for frame in malformed:
        mover.connection.send(frame)
        assert mover.settle() == ["bad_frame"], frame
    for index in (-1, 99, 10**30):
        assert mover.refused("draw", **mover.this_move(), index=index) == "bad_index"
    assert mover.state["version"] == before["version"]
    assert mover.do("draw", **mover.this_move(), index=0)["move"] == 1


def test_a_refusal_goes_to_its_sender_alone(site):
    sockets = site.table(2)
    state = start(sockets)
    mover, source = sockets[state["turn"]], sockets[state["source"]]
    watcher = site.visitor().connect(mover.code)
    assert source.refused("draw", **source.this_move(), index=0) == "not_your_turn"
    assert watcher.refused("draw", **watcher.this_move(), index=0) == "not_seated"
    assert watcher.refused("react", emote="gasp") == "not_seated"
    assert mover.settle() == []
    assert mover.state["version"] == state["version"]


def test_only_a_frame_over_four_kilobytes_closes_the_socket(site):
    (socket,) = site.table(1)
    socket.connection.send('{"type": "ping"}'.ljust(4096))
    socket.next("pong")
    socket.connection.send('{"type": "ping"}'.ljust(4097))
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("pong")
    assert closed.value.rcvd.code == 1009


def test_a_socket_to_an_unknown_room_says_so(site):
    socket = site.visitor().dial("AAAAAA")
    assert socket.read()["code"] == "unknown_room"
    with pytest.raises(ConnectionClosed) as closed:
        socket.read()
    assert closed.value.rcvd.code == 4404
