"""The short cuts past Autobahn agree with another library's reading of RFC 6455."""

import pytest
from websockets.frames import Frame, Opcode

from server.daphne.sockets import short_text_in, text_frame

PING = b'{"type": "ping"}'


def from_client(payload, opcode=Opcode.TEXT, **bits):
    return Frame(opcode, payload, **bits).serialize(mask=True, extensions=[])


@pytest.mark.parametrize("text", ["x", "x" * 125, "x" * 126, "é" * 63, "x" * 65_535, "x" * 65_536])
def test_a_text_of_any_length_is_framed(text):
    assert text_frame(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


@pytest.mark.parametrize("payload", [b"1", PING, b"x" * 125])
def test_a_short_text_is_read(payload):
    assert short_text_in(from_client(payload)) == payload


@pytest.mark.parametrize(
    "data",
    [
        from_client(b""),
        from_client(b"x" * 126),
        from_client(PING)[:-1],
        from_client(PING) * 2,
        from_client(PING, fin=False),
        from_client(PING, Opcode.BINARY),
        from_client(PING, Opcode.PING),
        from_client(b"\xff"),
        text_frame("not masked"),
    ],
    ids=range(9),
)
def test_anything_else_is_left_to_autobahn(data):
    assert short_text_in(data) is None


def test_a_frame_that_comes_in_pieces_is_understood_between_whole_ones(site):
    (socket,) = site.table(1)
    frame = from_client(PING)
    for piece in (frame, frame[:3], frame[3:] + frame[:9], frame[9:], frame):
        socket.connection.socket.sendall(piece)
        # Another request, by whose answer the server has read the piece on its own.
        assert site.is_healthy()
    assert [socket.next("pong")["version"] for _ in range(4)] == [socket.state["version"]] * 4
