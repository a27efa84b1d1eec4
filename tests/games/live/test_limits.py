"""Each limit, on a real site that has them on. A forwarded address stands for each network."""

import itertools
import socket as sockets
import time
from contextlib import suppress

import pytest
from websockets import ConnectionClosed, InvalidStatus

from accounts.limits import NEW_GUESTS
from games import limits
from tests.support.site import Site
from tests.support.visitor import start
from tests.support.waiting import PATIENCE, eventually

_networks = itertools.count(1)


@pytest.fixture(scope="module")
def _guarded_site(site_settings):
    with Site(**site_settings(OLDMAID_RATE_LIMITS="on", OLDMAID_TRUSTED_PROXIES=1)) as site:
        yield site


@pytest.fixture
def guarded(_guarded_site):
    yield _guarded_site
    _guarded_site.send_visitors_home()


def new_network():
    return {"X-Forwarded-For": f"192.0.2.{next(_networks)}"}


def most_allowed(rate, since):
    """The count starts again with each window, and one may have begun meanwhile."""
    return rate.most * (1 + time.time() // rate.seconds - since // rate.seconds)


def reason_not_to_seat(socket):
    code = socket.next("error")["code"]
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("nothing more")
    return code, closed.value.rcvd.code


def test_a_flood_closes_the_socket(guarded):
    (socket,) = guarded.table(1)
    began = time.monotonic()
    with suppress(ConnectionClosed):
        for _ in range(3000):
            socket.send("ping")
    assert reason_not_to_seat(socket) == ("rate_limited", 4429)
    answered = sum(frame["type"] == "pong" for frame in socket.frames)
    assert 300 <= answered <= 300 + 50 * (time.monotonic() - began)


def send_at_once(sender, other, count, kind, **fields):
    """How many reach the other seat, the sender's errors, and the seconds that it all took."""
    began = time.monotonic()
    for _ in range(count):
        sender.send(kind, **fields)
    errors = sender.settle()
    seconds = time.monotonic() - began
    other.settle()
    return sum(frame["type"] == kind for frame in other.frames), errors, seconds


def test_points_beyond_twenty_a_second_are_dropped(guarded):
    table = guarded.table(2)
    mover = table.pop(start(table)["turn"])
    arrived, errors, seconds = send_at_once(mover, *table, 250, "point", index=0)
    assert 20 <= arrived <= 20 + 20 * seconds
    assert errors == []


def test_reactions_beyond_five_at_once_are_refused_but_for_one_a_second(guarded):
    table = guarded.table(2)
    arrived, errors, seconds = send_at_once(*table, 40, "react", emote="clap")
    assert 5 <= arrived <= 5 + seconds
    assert errors == ["rate_limited"] * (40 - arrived)
    assert eventually(lambda: send_at_once(*table, 1, "react", emote="clap")[0] > arrived)


def test_sockets_per_player(guarded):
    (first,) = guarded.table(1)
    for _ in range(limits.SOCKETS_PER_PLAYER.most - 1):
        first.visitor.connect(first.code)
    assert reason_not_to_seat(first.visitor.dial(first.code)) == ("rate_limited", 4429)


def test_watchers_per_room_and_sockets_per_address(guarded):
    crowd, elsewhere = (guarded.visitor(headers=new_network()) for _ in range(2))
    rooms = limits.SOCKETS_PER_ADDRESS.most // limits.WATCHERS_PER_ROOM.most
    host = guarded.visitor()
    *watched, quiet = [host.open_room() for _ in range(rooms + 1)]
    for code in watched * limits.WATCHERS_PER_ROOM.most:
        crowd.connect(code)
    assert reason_not_to_seat(crowd.dial(quiet)) == ("rate_limited", 4429)
    assert reason_not_to_seat(elsewhere.dial(watched[0])) == ("rate_limited", 4429)
    assert elsewhere.connect(quiet).state["you"] is None
    assert host.connect(watched[0]).state["you"] == 0


def test_open_rooms_per_player(guarded):
    host = guarded.visitor()
    codes = [host.open_room() for _ in range(limits.OPEN_ROOMS.most)]
    refused = host.post("/rooms/")
    assert (refused.status_code, "too many tables" in refused.text) == (429, True)
    host.connect(codes[0]).do("leave")
    assert host.post("/rooms/").status_code == 302


def test_new_guests_per_address_whatever_the_client_claims(guarded):
    network = new_network()["X-Forwarded-For"]
    (host,) = guarded.table(1)
    visitor, began = guarded.visitor(), time.time()
    for attempt in range(2 * NEW_GUESTS.most + 2):
        visitor.http.headers["X-Forwarded-For"] = f"198.51.100.{attempt % 250}, {network}"
        visitor.http.cookies.delete("sessionid")
        if visitor.join(host.code).status_code == 429:
            break
    assert NEW_GUESTS.most <= attempt <= most_allowed(NEW_GUESTS, began)
    assert guarded.visitor(headers=new_network()).post("/rooms/").status_code == 302


def test_wrong_codes_count_over_sockets_too_and_then_hide_the_right_ones(guarded):
    network = new_network()
    host, guesser = guarded.visitor(headers=network), guarded.visitor(headers=network)
    code, began = host.open_room(), time.time()
    answers = (
        guesser.dial("AAAAAA").read()["code"] for _ in range(2 * limits.WRONG_CODES.most + 2)
    )
    guesses = len(list(itertools.takewhile("unknown_room".__eq__, answers)))
    assert limits.WRONG_CODES.most <= guesses <= most_allowed(limits.WRONG_CODES, began)
    assert guesser.dial("AAAAAA").read()["code"] == "rate_limited"
    assert guesser.get("/r/AAAAAA/").status_code == 429
    assert guesser.get(f"/r/{code}/").status_code == 429
    assert host.get(f"/r/{code}/").status_code == 200


@pytest.mark.drill
def test_a_class_of_forty_behind_one_address_meets_no_limit(guarded):
    school = new_network()
    for _ in range(10):
        pupils = [guarded.visitor(headers=school) for _ in range(4)]
        code = pupils[0].open_room()
        for seat, pupil in enumerate(pupils):
            assert [pupil.get("/r/AAAAAA/").status_code for _ in range(3)] == [404] * 3
            pupil.join(code)
            assert [pupil.connect(code).state["you"] for _ in range(2)] == [seat, seat]


@pytest.mark.parametrize(
    "origin",
    [None, "null", "http://evil.example", "http://127.0.0.1:1", "https://127.0.0.1:{port}"],
)
def test_a_foreign_origin_is_refused(site, origin):
    visitor = site.visitor()
    code = visitor.open_room()
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        visitor.dial(code, origin=origin and origin.format(port=site.port))


@pytest.mark.parametrize(
    "framing",
    [b"Content-Length: 999999999\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\n20000\r\n"],
)
def test_a_large_request_is_refused_before_it_has_all_arrived(site, framing):
    with sockets.create_connection(("127.0.0.1", site.port), PATIENCE) as client:
        body = b"x" * (64 * 1024 + 1) if b"chunked" in framing else b""
        client.sendall(b"POST /rooms/ HTTP/1.1\r\nHost: 127.0.0.1\r\n" + framing + body)
        assert client.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.drill
def test_a_client_that_stops_reading_is_dropped_and_the_table_goes_on(site):
    host, guest, *_ = table = site.table(8, rules="classic")
    start(table)
    guest.close()
    host.wait(lambda state: not state["seats"][1]["connected"])
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
    # With loopback's large segments, the system would first take megabytes off the server's hands.
    narrow.setsockopt(sockets.IPPROTO_TCP, sockets.TCP_MAXSEG, 1024)
    narrow.connect(("127.0.0.1", site.port))
    deaf = guest.visitor.connect(guest.code, sock=narrow, max_queue=1, ping_interval=None)
    host.wait(lambda state: state["seats"][1]["connected"])

    def dropped():
        # It keeps talking, so that nothing but its backlog can give it away.
        with suppress(ConnectionClosed):
            for _ in range(100):
                deaf.send("sync")
        return not host.do("sync")["seats"][1]["connected"]

    assert eventually(dropped, timeout=4 * PATIENCE)


def test_a_client_that_asks_for_page_after_page_and_reads_none_is_dropped(site):
    request = b"GET /static/icons/preview.png HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
    with sockets.socket() as deaf:
        deaf.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
        deaf.connect(("127.0.0.1", site.port))
        deaf.sendall(request * 200)
        assert eventually(lambda: deaf.getsockopt(sockets.SOL_SOCKET, sockets.SO_ERROR))
