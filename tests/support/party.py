"""People who play match after match, whatever befalls the site, and remember all they saw."""

import threading
from contextlib import ExitStack
from itertools import cycle

from websockets.exceptions import ConnectionClosed, InvalidHandshake

from games.engine.record import replay
from tests.support.waiting import PATIENCE, eventually

THINKING_SECONDS = 0.05
RETRY_SECONDS = 0.3
# The close codes after which the page stops trying, and the player must reload.
ENDINGS = {4001, 4404, 4410}


class Regular(threading.Thread):
    """Reconnects as the page does, to the next address as a load balancer would send it.

    Unlike the page it never asks whether it is behind, so only the server can keep it up to date.
    """

    def __init__(self, visitor, code, urls):
        super().__init__(daemon=True)
        self.visitor, self.code, self._urls = visitor, code, cycle(urls)
        self.sockets, self.close_codes = [], []
        self.wants_rematch = True
        self._leaving = threading.Event()

    @property
    def state(self):
        return next((each.state for each in reversed(self.sockets) if each.state), None)

    def frames(self, kind):
        return [f for socket in self.sockets for f in socket.frames.copy() if f["type"] == kind]

    def errors(self):
        return {frame["code"] for frame in self.frames("error")}

    def reactions_from(self, other):
        return [frame for frame in self.frames("react") if frame["seat"] == other.state["you"]]

    def draws_seen(self):
        return len(_draws_in(self.frames("state")))

    def run(self):
        while not self._leaving.is_set() and not ENDINGS & set(self.close_codes):
            try:
                self.sockets.append(self.visitor.dial(self.code, url=next(self._urls)))
                self._play(self.sockets[-1])
            except ConnectionClosed as closed:
                self.close_codes.append(closed.rcvd and closed.rcvd.code)
            except (OSError, InvalidHandshake):
                pass
            self._leaving.wait(RETRY_SECONDS)

    def leave(self):
        self._leaving.set()
        self.join(PATIENCE)

    def _play(self, socket):
        socket.next("state")
        pause = THINKING_SECONDS
        while not self._leaving.is_set():
            try:
                socket.read(pause)
                pause = THINKING_SECONDS if socket.frames[-1] is socket.state else RETRY_SECONDS
            except TimeoutError:
                # With no answer it tries the same move again, which must never count twice.
                self._act(socket)
                pause = RETRY_SECONDS
        socket.close()

    def _act(self, socket):
        state = socket.state
        if state["phase"] == "playing":
            socket.move()
        elif state["phase"] == "lobby":
            socket.send("start")
        elif self.wants_rematch:
            socket.send("rematch", match=state["match"])


class Party(ExitStack):
    """Three tables: blind, bluff, and with a bot. Their two people sit at different sites."""

    def __init__(self, *sites):
        super().__init__()
        self._site = sites[0]
        urls = [site.url for site in sites]
        self.blind = self._table(urls)
        self.bluff = self._table(urls, bluff="on")
        self.with_bot = self._table(urls, bots=1)
        self.tables = [self.blind, self.bluff, self.with_bot]
        self.people = [person for table in self.tables for person in table]

    def __enter__(self):
        for person in self.people:
            person.start()
            self.callback(person.leave)
        self.plays_on()
        return self

    def plays_on(self, *tables):
        """Wait until everyone at these tables, or at all, has seen each seat move again."""
        people = [person for table in tables or self.tables for person in table]
        targets = [(person, person.draws_seen() + 4) for person in people]
        eventually(
            lambda: all(person.draws_seen() >= least for person, least in targets),
            what="play to go on",
        )

    def sockets_opened(self):
        return [len(person.sockets) for person in self.people]

    def assert_nothing_lost(self):
        self.plays_on()
        for person in self.people:
            person.wants_rematch = False
        for table in self.tables:
            _assert_records_hold_every_move(table)
            _assert_nobody_had_to_reload(table)
        self._assert_presence_is_true()

    def _table(self, urls, bots=0, **options):
        host, guest = self._site.visitor(), self._site.visitor()
        code = host.open_room(**options)
        guest.join(code)
        for _ in range(bots):
            socket = host.connect(code)
            socket.do("add_bot")
            socket.close()
        return [Regular(host, code, urls), Regular(guest, code, [*urls[1:], urls[0]])]

    def _assert_presence_is_true(self):
        for host, guest in self.tables:
            _until_online(host, [True, True])
            guest.leave()
        # A socket that the site still thought open would keep its seat online.
        for host, _ in self.tables:
            _until_online(host, [True, False])


def _assert_records_hold_every_move(table):
    states = eventually(lambda: _states_once_finished(table), what="every match to finish")
    ended = {state["match"]: state for state in states if state["result"]}
    assert {state["match"] for state in states} - {None} == ended.keys()
    assert max(state["matches"] for state in states) == len(ended)
    recorded = set()
    for match, last in ended.items():
        record = table[0].visitor.get(f"/matches/{match}.json").json()
        assert list(replay(record))[-1].move == last["move"] == len(record["draws"])
        assert not any(draw["auto"] for draw in record["draws"])
        recorded |= {_named(match, move, draw) for move, draw in enumerate(record["draws"])}
    assert _draws_in(states) <= recorded


def _states_once_finished(table):
    states = [person.frames("state") for person in table]
    latest = [own[-1] for own in states]
    if len({state["version"] for state in latest}) == 1 and latest[0]["phase"] == "finished":
        return [state for own in states for state in own]
    return None


def _assert_nobody_had_to_reload(table):
    for seat, person in enumerate(table):
        assert person.is_alive()
        assert not ENDINGS & set(person.close_codes)
        assert {state["you"] for state in person.frames("state")} == {seat}


def _until_online(person, expected):
    eventually(
        lambda: [seat["connected"] for seat in person.state["seats"][:2]] == expected,
        what=f"presence to be {expected}",
    )


def _draws_in(states):
    return {_named(each["match"], draw["move"], draw) for each in states for draw in each["log"]}


def _named(match, move, draw):
    return match, move, draw["by"], draw["from"], draw["index"]
