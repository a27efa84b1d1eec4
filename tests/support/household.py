"""Careful people among a clumsy crowd. They share two browsers, and give no code away.

They do one thing at a time, so they know who each browser must be, and what it may see.
"""

import re
from dataclasses import dataclass, field
from random import Random

from accounts import made_up_names
from tests.support.crowd import RECENT_ROOMS, Tab
from tests.support.waiting import PATIENCE


def identity_in(download):
    """Whoever claims a seat takes its name, but is made at another time."""
    return download["player"]["name"], download["player"]["created_at"]


@dataclass(eq=False)
class Person:
    name: str
    identity: tuple = ()
    rooms: set = field(default_factory=set)


@dataclass(eq=False)
class Browser:
    visitor: object
    playing: Person | None = None
    guests: list = field(default_factory=list)
    tabs: list = field(default_factory=list)


class Household:
    def __init__(self, crowd, site, number, seed):
        self.crowd, self.number, self.chance = crowd, number, Random(f"{seed}:house:{number}")
        self.browsers = [Browser(site.visitor()), Browser(site.visitor())]
        self.everyone, self._tabs = [], []

    def run(self, steps):
        deeds = [self.someone_new, self.go_back, self.link, self.link, self.sign_others_out]
        deeds += [self.play, self.join]
        for browser in self.browsers:
            self.someone_new(browser, None)
        for _ in range(steps):
            here, there = self.chance.sample(self.browsers, 2)
            with self.crowd.busy:
                (self.chance.choice(deeds) if here.playing else self.someone_new)(here, there)
                for browser in self.browsers:
                    self._check(browser)

    def hands_seen(self):
        """Who opened each tab, and the name on each seat whose hand it was shown."""
        for person, tab in self._tabs:
            for frame in tab.socket.frames:
                if frame["type"] == "state" and frame["hand"]:
                    seat = frame["seats"][frame["you"]]["name"]
                    # Among strangers a name is made up, and tells nothing.
                    if not made_up_names.key_in(seat.partition(" (")[0]):
                        yield person.name, seat

    def someone_new(self, here, there):
        here.visitor.switch()
        self._becomes(here, person := Person(f"Pupil {self.number}-{len(self.everyone)}."))
        self.play(here, there, name=person.name)
        person.identity = identity_in(self._download(here))
        self.everyone.append(person)
        self.crowd.guest_values += here.visitor.guests().values()

    def go_back(self, here, there):
        person = self.chance.choice(here.guests)
        here.visitor.switch(person.name)
        self._becomes(here, person)

    def link(self, here, there):
        if there.playing is here.playing:
            return
        # One who is on both browsers would change under the other's feet.
        guest = there.playing
        merge = guest and guest not in here.guests and self.chance.random() < 0.5
        code = here.visitor.device_code()
        there.visitor.post("/accounts/devices/link/", code=code, merge="on" if merge else "")
        assert self.crowd.organiser.post("/accounts/devices/link/", code=code).status_code == 400
        if merge:
            there.guests.remove(guest)
            here.playing.rooms |= guest.rooms
        self._becomes(there, here.playing)

    def sign_others_out(self, here, there):
        here.visitor.post("/accounts/devices/sign-out/")
        there.guests = [each for each in there.guests if each is not here.playing]
        if there.playing is here.playing:
            self._becomes(there, None)

    def play(self, here, there, **fields):
        code = here.visitor.open_room("/play/", **fields)
        self._open_tab(here, code)
        self.crowd.codes.append(code)

    def join(self, here, there):
        reply = here.visitor.join(self.chance.choice(self.crowd.codes[-RECENT_ROOMS:]))
        assert reply.status_code < 500
        if room := re.fullmatch(r"/r/(\w+)/", reply.headers.get("location", "")):
            self._open_tab(here, room[1])

    def _open_tab(self, browser, code):
        browser.playing.rooms.add(code)
        socket = browser.visitor.dial(code)
        # Until its first frame, the server may not have read the session.
        if socket.read()["type"] == "state":
            browser.tabs.append(tab := Tab(socket))
            self._tabs.append((browser.playing, tab))
            self.crowd.sockets.append(tab)

    def _becomes(self, browser, person):
        if person is not browser.playing:
            while browser.tabs:
                (tab := browser.tabs.pop()).join(PATIENCE)
                assert not tab.is_alive(), "The previous person's tab is still open."
        browser.playing = person
        if person and person not in browser.guests:
            browser.guests.append(person)

    def _check(self, browser):
        assert set(browser.visitor.guests()) == {each.name for each in browser.guests}
        download = self._download(browser)
        assert bool(download) == bool(browser.playing)
        if download:
            assert identity_in(download) == browser.playing.identity
            assert set(download["tables"]) <= browser.playing.rooms

    def _download(self, browser):
        reply = browser.visitor.get("/accounts/data.json")
        return reply.json() if reply.status_code == 200 else None
