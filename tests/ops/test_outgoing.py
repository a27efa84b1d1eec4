"""Writing ahead of Twisted's buffer must never lose, repeat or reorder a byte."""

import random
import socket

import pytest
from twisted.internet.protocol import Protocol
from twisted.internet.tcp import Connection
from twisted.internet.testing import MemoryReactor

from server.daphne.outgoing import MAX_UNSENT_BYTES, has_stopped_reading, send_at_once


@pytest.fixture
def line():
    """A transport with little room in the system's buffer, and the socket at its other end."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        transport = Connection(ours, Protocol(), MemoryReactor())
        transport.connected = True
        yield transport, theirs


def test_a_frame_needs_no_turn_of_the_event_loop(line):
    transport, client = line
    assert send_at_once(transport, b"state") == b""
    assert client.recv(100) == b"state"


def test_a_slow_reader_gets_every_byte_in_order(line):
    transport, client = line
    chance = random.Random(1)
    frames = [chance.randbytes(chance.choice([10, 2_000, 50_000])) for _ in range(200)]
    sent, received, split = 0, b"", 0
    for frame in frames:
        rest = send_at_once(transport, frame)
        transport.write(rest)
        sent += len(frame)
        split += 0 < len(rest) < len(frame)
        backlog = chance.choice([0, 30_000])
        while sent - len(received) > backlog:
            transport.doWrite()
            received += client.recv(8192)
    while len(received) < sent:
        transport.doWrite()
        received += client.recv(8192)
    assert split
    assert received == b"".join(frames)


def test_the_backlog_is_counted_to_the_byte_wherever_twisted_holds_it(line):
    transport, client = line
    transport.write(bytes(MAX_UNSENT_BYTES))
    transport.doWrite()
    transport.write(client.recv(MAX_UNSENT_BYTES))
    assert not has_stopped_reading(transport)
    transport.write(b"!")
    assert has_stopped_reading(transport)


def test_a_lost_connection_is_left_for_twisted_to_report(line):
    transport, client = line
    client.close()
    assert send_at_once(transport, b"state") == b"state"
