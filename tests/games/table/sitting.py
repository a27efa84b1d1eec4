"""A table with no server: the test owns the clock, and wakes the table as beat would."""

import json
from functools import partial
from random import Random

import msgspec
import pytest

from games.engine.refusal import Refusal
from games.live import typed_names
from games.table import claims, commands, door, flow, frames, seating
from games.table.play import enforce_deadline
from games.table.presence import Socket, with_sockets
from games.table.state import Moment, Person
from games.table.stored import decode, encode
from games.table.view import States
from games.wording.names import names_at
from games.wording.sentences import say
from tests.support.matches import empty_table


class Sitting:
    """People are known by their names, and each has one socket, of the same name."""

    def __init__(self, *names, seed=1, bot_seconds=1, **choices):
        self.bot_seconds = bot_seconds
        self.now = 1_800_000_000_000
        self.table = empty_table(**choices)
        self.events = ()
        self._chance = Random(seed)
        self._players = {}
        self._online = set()
        self._looks = {}
        for name in names:
            self.join(name)

    @property
    def moment(self):
        return Moment(self.now, self._chance, self.bot_seconds, default_turn_seconds=60)

    def person(self, name, *, called=None, account=False):
        player = self._players.setdefault(name, len(self._players) + 1)
        return Person(player, called or name, f"Alias {player}", "avatar-fox", account)

    def open(self, stored, *, now):
        """Take up a stored table, whose people are online as it says."""
        self.table, self.now = decode(stored), now
        present = self.table.people + self.table.waiting + self.table.claims
        self._online = {socket for each in present for socket in each.sockets}
        self._chance = Random(now)

    def apply(self, action):
        table, self.events = flow.advance(self.table, action, self.moment)
        self.table = decode(encode(table))

    def join(self, name, **details):
        person = self.person(name, **details)
        self.apply(lambda table, moment: seating.join(table, person, moment))
        self.connect(name)

    def ask(self, name, **details):
        """Join as the invite link does, which is by the queue if need be."""
        person = self.person(name, **details)
        self.apply(lambda table, moment: door.ask(table, person, moment))
        self.connect(name)

    def claim(self, name, seat_id, **details):
        person = self.person(name, **details)
        self.apply(lambda table, moment: claims.ask(seat_id, table, person, moment))
        self.connect(name)

    def connect(self, name):
        self._observe(self._online | {name})

    def disconnect(self, name):
        self._observe(self._online - {name})

    def send(self, name, kind, /, **fields):
        frame = frames.parse(json.dumps({"type": kind, **fields}))
        if isinstance(frame, frames.Look):
            self._looks[name] = commands.look(name, frame, self.table)
            return
        if isinstance(frame, frames.AddLocal | frames.NameTable):
            frame = typed_names.cleaned(frame, self.table)
        self.apply(partial(commands.apply, name, frame, looking_at=self._looks.get(name)))

    def refused(self, name, kind, /, **fields):
        with pytest.raises(Refusal) as refusal:
            self.send(name, kind, **fields)
        return refusal.value.code

    def join_refused(self, name, **details):
        with pytest.raises(Refusal) as refusal:
            self.join(name, **details)
        return refusal.value.code

    def wait(self, seconds):
        until = self.now + round(seconds * 1000)
        while (due := flow.due_at(self.table)) is not None and due <= until:
            self.now, before = max(self.now, due), self.table
            self.apply(enforce_deadline)
            assert self.table != before, "The table was woken for nothing, and would be for ever."
        self.now = until

    def state(self, name=None):
        states = States(self.table, names_at(self.table), self.now, say)
        seen = states.seen_by(name, self._looks.get(name))
        return msgspec.json.decode(msgspec.json.encode(seen))

    def seat(self, name):
        state = self.state()
        return next(seat for seat in state["seats"] + state["resting"] if seat["name"] == name)

    def name_of(self, role):
        """Who is the `turn`, `source`, `host` or `owner`."""
        state = self.state()
        return None if state[role] is None else state["seats"][state[role]]["name"]

    @property
    def names(self):
        return [seat["name"] for seat in self.state()["seats"]]

    @property
    def queue(self):
        return [each["name"] for each in self.state()["waiting"]]

    @property
    def seconds_left(self):
        return (self.state()["deadline"] - self.now) / 1000

    def this_move(self):
        return {key: self.state()[key] for key in ("match", "move")}

    def start(self):
        self.send(self.table.host.sockets[0], "start")
        return self

    def move(self):
        """Make the one move that the table is waiting for."""
        match = self.table.play.match
        seat = self.table.seats[match.actor]
        if not seat.sockets:
            self.wait(self.seconds_left)
            return
        self.send(seat.sockets[0], "look", seat=match.actor)
        if match.step == "offer":
            order = self._chance.sample(match.hands[match.source], len(match.hands[match.source]))
            self.send(seat.sockets[0], "offer", **self.this_move(), order=order, raised=0)
        else:
            self.send(seat.sockets[0], "draw", **self.this_move(), index=0)

    @property
    def awaited(self):
        return self.name_of("source" if self.state()["step"] == "offer" else "turn")

    def visit(self, name):
        """Come online, make whatever moves are this person's, and go."""
        self.connect(name)
        while self.awaited == name:
            self.move()
        self.disconnect(name)
        return self

    def lose(self, name):
        """Deal, and have this person give up."""
        self.start()
        number = self.names.index(name)
        socket = self.table.seats[number].sockets[0]
        self.send(socket, "look", seat=number)
        self.send(socket, "forfeit")
        return self

    def rematch(self, *names):
        for name in names:
            self.send(name, "rematch")
        return self

    def play_until(self, condition):
        while not condition(self.state()):
            self.move()
        return self

    def finish(self):
        return self.play_until(lambda state: state["phase"] == "finished")

    def _observe(self, online):
        self._online = online
        sockets = [Socket(name, self._players[name], "node") for name in online]
        self.table = with_sockets(self.table, sockets, self.now)
        self.apply(flow.no_change)
