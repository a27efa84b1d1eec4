"""People in a tournament on a running site. They know only its public routes."""

import re
import threading
from collections import Counter
from contextlib import ExitStack, suppress

import httpx
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from tests.support.waiting import PATIENCE, eventually

ASKING_SECONDS = 0.2


class Contestant(threading.Thread):
    """Asks where to be, goes there and plays, whatever befalls the site.

    While `willing` is clear they stay at their table, and make no move.
    """

    def __init__(self, visitor, code, name, *, thinking=0.0, asking=ASKING_SECONDS):
        super().__init__(daemon=True)
        self.visitor, self.code, self.called = visitor, code, name
        self._thinking, self._asking = thinking, asking
        self.willing, self._leaving = threading.Event(), threading.Event()
        self.willing.set()
        reply = visitor.post(f"/t/{code}/join/", name=name)
        assert reply.status_code == 302, reply.text

    def run(self):
        while not self._leaving.is_set():
            with suppress(OSError, httpx.TransportError, ConnectionClosed, InvalidHandshake):
                reply = self.visitor.get(f"/t/{self.code}.json")
                if reply.is_success and (table := reply.json()["your_table"]):
                    self._play(self.visitor.connect(table))
            self._leaving.wait(self._asking)

    def leave(self):
        self._leaving.set()
        if self.is_alive():
            self.join(PATIENCE)

    def _play(self, socket):
        answered = None
        while socket.state["phase"] != "finished" and not self._leaving.is_set():
            state = socket.state
            step = state["move"], state["step"]
            actor = state["source"] if state["step"] == "offer" else state["turn"]
            due = state["step"] and actor == state["you"] and step != answered
            if due and self.willing.is_set():
                self._leaving.wait(self._thinking)
                socket.move()
                answered = step
            with suppress(TimeoutError):
                if socket.read(ASKING_SECONDS)["type"] == "error":
                    answered = None
        socket.close()


class Contest(ExitStack):
    """A tournament, and its organiser's browser."""

    def __init__(self, site, organiser=None, code=None, **options):
        super().__init__()
        self._visitor = site.visitor
        self.organiser = organiser or self._visitor()
        self.code = code or self.organiser.open_room("/tournaments/", **options)
        self.people = []

    def enter(self, *names, **pace):
        """They begin to play at once."""
        return [self.take_part(self._visitor(), name, **pace) for name in names]

    def take_part(self, visitor, name, **pace):
        person = Contestant(visitor, self.code, name, **pace)
        self.people.append(person)
        person.start()
        self.callback(person.leave)
        return person

    def press(self, button, **fields):
        reply = self.organiser.post(f"/t/{self.code}/{button}/", **fields)
        assert reply.status_code == 302, reply.text
        return reply

    def again(self):
        """Those who were in it stay offline until they open the next."""
        self.code = self.press("again").headers["location"].split("/")[2]

    def claim(self, visitor, name):
        """The answer to a tap on this name, and then on "Yes"."""
        names = visitor.get(f"/t/{self.code}/claim/").text
        entrant = re.search(rf'entrant=(\d+)"(?:(?!</a>).)*>{name}</bdi>', names)[1]
        return visitor.post(f"/t/{self.code}/claim/", entrant=entrant)

    def asking(self):
        """The ids of the claims that wait, as the organiser's page is sent them."""
        return [each["id"] for each in self.organiser.connect(self.code, of="t").state["claims"]]

    def summary(self):
        return self.organiser.get(f"/t/{self.code}.json").json()

    def until(self, condition, timeout=PATIENCE):
        def met():
            summary = self.summary()
            return summary if condition(summary) else None

        return eventually(met, timeout=timeout, what="the tournament to move on")

    def hurry_until(self, condition, **fields):
        """Cuts every break short."""

        def met(summary):
            if not (done := condition(summary)):
                self.organiser.post(f"/t/{self.code}/start/", **fields)
            return done

        return self.until(met, 4 * PATIENCE)

    def end_break(self, after_stage, condition):
        """Cuts only that one short."""
        return self.hurry_until(condition, stage=after_stage)

    def finish(self):
        return self.hurry_until(lambda summary: summary["phase"] == "finished")

    def records(self):
        """Each finished match's round, and its record."""
        return [
            (each["round"], self.organiser.get(f"/matches/{each['id']}.json").json())
            for each in self.summary()["matches"]
        ]


def points_in(records):
    """By name, from the rules alone."""
    points = Counter()
    for number, record in records:
        places, seats = record["result"]["places"], len(record["seats"])
        for seat, place in zip(record["seats"], places, strict=True):
            covered = range(place, place + places.count(place))
            scores = [12 * (seats - each) / (seats - 1) for each in covered]
            points[seat["name"]] += sum(scores) / len(scores) if number else 0
    return dict(points)
