"""Clumsy visitors, who each do two documented things at a time, or the same thing twice."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Semaphore, Thread

from websockets.exceptions import ConnectionClosed

from games.engine.rulesets import RULESETS
from tests.support.visitor import PASSWORD, guests_on
from tests.support.waiting import PATIENCE

PAGES = [
    "/", "/matches/", "/badges/", "/leaderboard/", "/leaderboard.json", "/accounts/settings/",
    "/accounts/data.json", "/accounts/matches.csv", "/players/{username}/",
    "/players/{username}.json", "/r/{code}/", "/tables/", "/turns.json",
    "/r/{code}/screen/", "/leaderboard/rooms/{code}.json", "/accounts/devices/", "/tournaments/",
]  # fmt: skip
PLAIN_FRAMES = [
    "add_bot", "readmit", "start", "pause", "resume", "back", "forfeit", "leave", "rematch", "sync",
    "skip", "start_clock", "hurry",
]  # fmt: skip
ACCOUNTS = 12
RECENT_ROOMS = 8
# Enough to race. Many more would only time how long a busy machine keeps them waiting for SQLite.
MOST_BUSY = 12


class Crowd:
    """What each visitor does is seeded. How their doings interleave is up to the machine."""

    def __init__(self, site, size, seed):
        self.codes, self.replies, self.sockets = [], [], []
        # Anyone may try these. Only a clumsy visitor leaves a code here that still works.
        self.device_codes, self.guest_values = ["BCDFGHJKM"], [""]
        self.organiser = site.visitor()
        self.tournament = self.organiser.post("/tournaments/").headers["location"]
        # They go offline, so their entries can be claimed.
        for name in ("Cy", "Di", "Ed", "Flo"):
            site.visitor().post(f"{self.tournament}join/", name=name)
        self.busy = Semaphore(MOST_BUSY)
        self.people = [Clumsy(self, site.visitor(), Random(f"{seed}:{n}")) for n in range(size)]

    def run(self, steps):
        self.people[0].open_room(Random(0))
        with ThreadPoolExecutor(len(self.people)) as everyone:
            list(everyone.map(lambda person: person.run(steps), self.people))
        for socket in self.sockets:
            socket.leave()

    def frames(self, kind):
        return [f for each in self.sockets for f in each.socket.frames if f["type"] == kind]


class Tab(Thread):
    """An open table, at which it makes every move that is asked of it."""

    def __init__(self, socket):
        super().__init__(daemon=True)
        self.socket, self.close_code = socket, None
        self.start()

    def run(self):
        try:
            while True:
                if self.socket.read(timeout=None)["type"] == "state":
                    self.socket.move()
        except ConnectionClosed as closed:
            self.close_code = closed.rcvd.code if closed.rcvd_then_sent else None

    def send(self, kind, **fields):
        with suppress(ConnectionClosed):
            self.socket.send(kind, **fields)

    def leave(self):
        self.socket.close()
        self.join(PATIENCE)


class Clumsy:
    def __init__(self, crowd, visitor, chance):
        self.crowd, self.visitor, self.chance = crowd, visitor, chance
        self.tab = None

    def run(self, steps):
        deeds = [
            *[self.open_room, self.sign_up, self.sign_out, self.delete_account, self.browse],
            *[self.change_password, self.change_settings, self.change_email, self.reload],
            *[self.sign_in, self.configure, self.remove, self.gesture, self.short_match] * 2,
            *[self.join, self.send_frame] * 4,
            *[self.claim, self.share_device, self.use_device_code, self.switch],
            *[self.take_off, self.sign_others_out, self.enter_tournament, self.claim_entry],
        ]
        self.visitor.get("/")
        with ThreadPoolExecutor(2) as hands:
            for _ in range(steps):
                left, right = ((self.chance.choice(deeds), self.chance.random()) for _ in range(2))
                if self.chance.random() < 0.3:
                    right = left
                with self.crowd.busy:
                    list(hands.map(lambda each: each[0](Random(each[1])), (left, right)))

    def open_room(self, chance):
        fields = {"rules": chance.choice(list(RULESETS)), "name": _name(chance)}
        fields |= {switch: "on" for switch in ("bluff", "public") if chance.random() < 0.4}
        if chance.random() < 0.3:
            fields |= {"slow": "on", "by_turns": "on"}
        self._go_to(self._post(chance.choice(["/rooms/", "/play/", "/find/"]), **fields))

    def join(self, chance):
        odds = {"listed": 0.2, "someone_else": 0.7}
        fields = {switch: "on" for switch, often in odds.items() if chance.random() < often}
        self._go_to(self._post(f"/r/{self._code(chance)}/join/", name=_name(chance), **fields))

    def reload(self, chance):
        self._open_tab(self.tab.socket.code if self.tab else self._code(chance))

    def browse(self, chance):
        for page in chance.sample(PAGES, 3):
            path = page.format(username=_username(chance), code=self._code(chance))
            self._get(path)

    def sign_up(self, chance):
        fields = {"password1": PASSWORD, "password2": PASSWORD}
        self._post("/accounts/signup/", username=_username(chance), **fields)

    def sign_in(self, chance):
        self._post("/accounts/login/", login=_username(chance), password=PASSWORD)

    def sign_out(self, chance):
        self._post("/accounts/logout/")

    def delete_account(self, chance):
        self._post("/accounts/delete/", password=PASSWORD)

    def change_password(self, chance):
        fields = dict.fromkeys(("oldpassword", "password1", "password2"), PASSWORD)
        self._post("/accounts/password/change/", **fields)

    def change_settings(self, chance):
        private = {"private": "on"} if chance.random() < 0.5 else {}
        self._post("/accounts/settings/", avatar=chance.choice(["fox", "owl"]), **private)

    def change_email(self, chance):
        self._post("/accounts/email/", action_add="", email=f"{_username(chance)}@mail.example")

    def send_frame(self, chance):
        self._send(chance.choice(PLAIN_FRAMES), fill=chance.random() < 0.5)

    def short_match(self, chance):
        """So that many records are written while their players come and go."""
        self.open_room(chance)
        self._send("start", fill=True)
        self._send("forfeit")

    def configure(self, chance):
        option = chance.choice(["bluff", "public", "accounts_only"])
        changes = {"rules": chance.choice(list(RULESETS)), option: chance.random() < 0.4}
        self._send("configure", **changes)

    def remove(self, chance):
        if self.tab and (state := self.tab.socket.state) and state["seats"]:
            self._send("remove", id=chance.choice(state["seats"])["id"])

    def claim(self, chance):
        if self.tab and (state := self.tab.socket.state) and state["seats"]:
            self._post(
                f"/r/{self.tab.socket.code}/claim/", seat=chance.choice(state["seats"])["id"]
            )
            for each in state["claims"]:
                self._send(chance.choice(["approve", "decline"]), id=each["id"])

    def use_device_code(self, chance):
        """Try one that another has left, and leave one's own."""
        code, merge = chance.choice(self.crowd.device_codes[-2:]), chance.choice(["on", "off"])
        self._post("/accounts/devices/link/", code=code, merge=merge)
        self._post("/accounts/devices/code/")
        page = self._get("/accounts/devices/code/").text
        self.crowd.device_codes += re.findall(r'data-device-code="(\w+)"', page)

    def switch(self, chance):
        self._post("/accounts/switch/", player=self._guest_value(chance))
        self.reload(chance)

    def take_off(self, chance):
        self._post("/accounts/switch/off/", player=self._guest_value(chance), sure="on")

    def sign_others_out(self, chance):
        self._post("/accounts/devices/sign-out/")

    def enter_tournament(self, chance):
        self._post(f"{self.crowd.tournament}join/", name=_name(chance))
        if chance.random() < 0.3:
            self._post(f"{self.crowd.tournament}withdraw/")

    def claim_entry(self, chance):
        self._post(f"{self.crowd.tournament}claim/", entrant=chance.randint(1, 5))
        answer = chance.choice(["approve", "approve", "refuse"])
        claims = list(range(1, 60))
        self.crowd.replies.append(
            self.crowd.organiser.post(f"{self.crowd.tournament}{answer}/", claim=claims)
        )

    def share_device(self, chance):
        self._send(chance.choice(["add_local", "name_table"]), name=_name(chance))

    def gesture(self, chance):
        self._send(chance.choice(["point", "react"]), index=0, emote="clap")

    def _send(self, kind, **fields):
        if self.tab:
            self.tab.send(kind, **fields)

    def _guest_value(self, chance):
        own = guests_on(self._get("/accounts/switch/").text).values()
        return chance.choice([*own, "", chance.choice(self.crowd.guest_values)])

    def _get(self, path):
        self.crowd.replies.append(reply := self.visitor.get(path))
        return reply

    def _post(self, path, **fields):
        self.crowd.replies.append(reply := self.visitor.post(path, **fields))
        return reply

    def _code(self, chance):
        return chance.choice(self.crowd.codes[-RECENT_ROOMS:])

    def _go_to(self, reply):
        if room := re.fullmatch(r"/r/(\w+)/", reply.headers.get("location", "")):
            if room[1] not in self.crowd.codes:
                self.crowd.codes.append(room[1])
            self._open_tab(room[1])

    def _open_tab(self, code):
        tab = Tab(self.visitor.dial(code))
        self.crowd.sockets.append(tab)
        earlier, self.tab = self.tab, tab
        if earlier:
            earlier.leave()


def _username(chance):
    return f"player{chance.randrange(ACCOUNTS)}"


def _name(chance):
    """A guest who shares an account's name is renamed whenever that account comes or goes."""
    return chance.choice(["Ana", "Ben", _username(chance)])
