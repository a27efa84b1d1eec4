"""A browser's HTTP and WebSocket, without the browser. It knows only the public interface."""

import json
import random
import re
import time
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

from tests.support import tls_socket
from tests.support.waiting import PATIENCE

PASSWORD = "a queen in the hand"


def guests_on(page):
    """On "Who is playing?": by name, the value that goes back to each."""
    buttons = re.findall(r'name="player" value="(\w+)".*?<bdi[^>]*>(.*?)</bdi>', page, re.DOTALL)
    return {name: value for value, name in buttons}


class Visitor(ExitStack):
    def __init__(self, url, headers=None, verify=False):
        super().__init__()
        self.url, self.headers = url, headers or {}
        client = httpx.Client(
            base_url=url, headers=headers, timeout=PATIENCE, trust_env=False, verify=verify
        )
        self.http = self.enter_context(client)

    def get(self, path, **options):
        return self.http.get(path, **options)

    def post(self, path, **fields):
        if "csrftoken" not in self.http.cookies:
            self.get("/")
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"], "Origin": self.url}
        return self.http.post(path, data=fields, headers=headers)

    def open_room(self, path="/rooms/", **fields):
        reply = self.post(path, **fields)
        assert reply.status_code == 302, reply.text
        return reply.headers["location"].split("/")[2]

    def join(self, code, **fields):
        return self.post(f"/r/{code}/join/", **fields)

    def sign_up(self, username, **fields):
        reply = self.post(
            "/accounts/signup/", username=username, password1=PASSWORD, password2=PASSWORD, **fields
        )
        assert reply.status_code == 302, reply.text
        return self

    def sign_in(self, username):
        reply = self.post("/accounts/login/", login=username, password=PASSWORD)
        assert reply.status_code == 302, reply.text
        return self

    def device_code(self):
        page = self.get(self.post("/accounts/devices/code/").headers["location"])
        return re.search(r'data-device-code="(\w+)"', page.text)[1]

    def come_in_from(self, other, **fields):
        reply = self.post("/accounts/devices/link/", code=other.device_code(), **fields)
        assert reply.status_code == 302, reply.text
        return self

    def guests(self):
        return guests_on(self.get("/accounts/switch/").text)

    def switch(self, name=None):
        """To the guest of that name, or else to someone new."""
        reply = self.post("/accounts/switch/", player=self.guests()[name] if name else "")
        assert reply.status_code == 302, reply.text
        return self

    def dial(self, code, *, url=None, of="r", query="", **options):
        """Open a socket, to another web process if `url` is given, and wait for nothing.

        It is `of` a room, or with "t" of a tournament.
        """
        url = url or self.url
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        defaults = {"origin": url, "proxy": None, "max_queue": None, "close_timeout": 1}
        connection = (tls_socket.connect if url.startswith("https") else connect)(
            f"ws{url.removeprefix('http')}/ws/{of}/{code}/{query}",
            additional_headers={"Cookie": cookie, **self.headers},
            open_timeout=PATIENCE,
            **defaults | options,
        )
        return Socket(self.enter_context(connection), self, code)

    def connect(self, code, **options):
        socket = self.dial(code, **options)
        socket.next("state")
        return socket


class Socket:
    """`state` is the latest state read so far, and `frames` is everything read so far."""

    def __init__(self, connection, visitor, code):
        self.connection, self.visitor, self.code = connection, visitor, code
        self.frames = []
        self.state = None

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def read(self, timeout=PATIENCE):
        frame = json.loads(self.connection.recv(timeout))
        self.frames.append(frame)
        if frame["type"] == "state":
            self.state = frame
        return frame

    def next(self, kind):
        while (frame := self.read())["type"] != kind:
            pass
        return frame

    def wait(self, condition, timeout=PATIENCE):
        """The first state, from the latest on, that meets `condition`."""
        give_up = time.monotonic() + timeout
        while not (self.state and condition(self.state)):
            self.read(max(0, give_up - time.monotonic()))
        return self.state

    def settle(self):
        """Read until the server has answered all that was sent. Returns the errors it gave."""
        start = len(self.frames)
        self.send("sync")
        self.send("ping")
        self.next("pong")
        return [frame["code"] for frame in self.frames[start:] if frame["type"] == "error"]

    def do(self, kind, **fields):
        """Send a frame that must be accepted, and return the state after it."""
        self.send(kind, **fields)
        assert self.settle() == []
        return self.state

    def refused(self, kind, **fields):
        """Send a frame that must be refused, and return the code."""
        self.send(kind, **fields)
        (code,) = self.settle()
        return code

    def this_move(self):
        return {"match": self.state["match"], "move": self.state["move"]}

    def move(self):
        """Make the move, if the latest state is waiting for this seat."""
        state = self.state
        actor = state["source"] if state["step"] == "offer" else state["turn"]
        if actor != state["you"] and actor in state.get("yours", ()):
            self.send("look", seat=actor)
            state = self.wait(
                lambda each: each["you"] == actor or each["version"] > state["version"]
            )
        if state["step"] == "draw" and state["you"] == state["turn"]:
            self.send("draw", **self.this_move(), index=0)
        elif state["step"] == "offer" and state["you"] == state["source"]:
            # Shuffled, because the same offers and draws can pass a card round for ever.
            order = random.sample(state["hand"], len(state["hand"]))
            self.send("offer", **self.this_move(), order=order, raised=0)

    def close(self):
        self.connection.close()


def start(sockets):
    """Deal, until there is a match that is not over at the deal. Returns the host's state."""
    while (state := sockets[0].do("start"))["phase"] != "playing":
        pass
    for socket in sockets:
        socket.wait(lambda each: each["match"] == state["match"])
    return state


def play_out(sockets):
    """Play the match under way to its end. Returns the first socket's last state."""
    while (state := sockets[0].state)["phase"] == "playing":
        for socket in sockets:
            socket.wait(lambda each: each["version"] >= state["version"])
            socket.move()
        sockets[0].wait(lambda each: each["version"] > state["version"])
    for socket in sockets:
        socket.wait(lambda each: each["version"] >= state["version"])
    return state
