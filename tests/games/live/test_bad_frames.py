import json

import pytest
from websockets import ConnectionClosed

from tests.support.visitor import play_out, start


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


def test_the_parts_of_a_frame_count_together(site):
    (socket,) = site.table(1)
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        socket.connection.send(['{"type": "ping"}', *[" " * 1000] * 5])
        socket.next("pong")
    assert closed.value.rcvd.code == 1009


def test_eight_of_the_longest_names_play_a_bluff_match(site):
    family = "\N{ZERO WIDTH JOINER}".join(f"{person}🏽" for person in "👨👩👧👦")
    name = family * 21 + "🎲" * 3
    sockets = site.table(8, rules="classic", bluff="on", name=name)
    for socket in sockets[1:]:
        socket.visitor.join(socket.code, name=name)
    start(sockets)
    ended = play_out(sockets)
    assert [seat["name"][: len(name)] for seat in ended["seats"]] == [name] * 8
    assert len(json.dumps(ended, ensure_ascii=False).encode()) > 2 * 4096


def test_a_socket_to_an_unknown_room_says_so(site):
    socket = site.visitor().dial("AAAAAA")
    assert socket.read()["code"] == "unknown_room"
    with pytest.raises(ConnectionClosed) as closed:
        socket.read()
    assert closed.value.rcvd.code == 4404
