"""A tournament that goes as a test says, through the real routes, director, tables and engine."""

import secrets

from django.test import Client

from accounts.locks import players_fixed
from games.engine.match import MatchState
from games.models import Connection
from games.services import arrivals, sockets, store, uptime
from games.services.arrivals import Visit
from games.table.play import moved
from games.wording.names import names_at
from tests.support.contestants import points_in
from tests.support.matches import CHANCE, any_move
from tournaments.live.states import States
from tournaments.services import attendance, director, heats, snapshots

FOUR = ("Ana", "Ben", "Cy", "Di")
FIVE = (*FOUR, "Ed")
EIGHT = (*FIVE, "Flo", "Gus", "Hal")


class Hall:
    """Everyone in `here` keeps their page open, and goes to each table."""

    def __init__(self, clock, names, options):
        self.clock, self.organiser, self.people, self.here = clock, Client(), {}, set()
        for _ in range(60):
            self._tick()
        self.code = self.organiser.post("/tournaments/", options).url.split("/")[2]
        for name in names:
            assert self.join(name).status_code == 302

    @property
    def snapshot(self):
        return snapshots.current(self.code)

    def join(self, name, browser=None):
        browser = self.people.setdefault(name, browser or Client())
        self.here.add(name)
        return browser.post(f"/t/{self.code}/join/", {"name": name})

    def id_of(self, name):
        return next(each.id for each in self.snapshot.entries.values() if each.typed == name)

    def press(self, button, status=302, by=None, **fields):
        reply = (by or self.organiser).post(f"/t/{self.code}/{button}/", fields)
        assert reply.status_code == status, reply.text
        return reply

    def claim(self, name, browser=None, status=302):
        """Returns the browser that has asked for this entry."""
        browser = browser or Client()
        self.press("claim", status, by=browser, entrant=self.id_of(name))
        return browser

    def asking(self):
        """The id of each claim that waits, by its entry's name."""
        snapshot = self.snapshot
        return {snapshot.entries[it.entrant].typed: it.id for it in snapshot.waiting_claims}

    def move(self, *names):
        """Each goes on from a new device. Returns their old ones."""
        self.lose(*names)
        old = [self.people[name] for name in names]
        self.people |= {name: self.claim(name) for name in names}
        self.press("approve", claim=list(self.asking().values()))
        self.here.update(names)
        return old

    def lose(self, *names):
        """Their devices go off, for long enough that they count as offline."""
        self.go(*names)
        for _ in range(attendance.JUST_NOW_SECONDS):
            self._tick()
        self.look()

    def again(self, days=7):
        self.be_down_for(days * 24 * 3600)
        for _ in range(60):
            self._tick()
        self.code = self.press("again").url.split("/")[2]
        return self

    def page(self, browser):
        return browser.get(f"/t/{self.code}/").text

    def summary(self, name=None):
        return self.people.get(name, self.organiser).get(f"/t/{self.code}.json").json()

    def shown_to(self, name):
        """What their page's socket is sent."""
        return self.shown_to_player(self.snapshot.entries[self.id_of(name)].player)

    def shown_to_player(self, player):
        snapshot = self.snapshot
        states = States(
            snapshot, heats.tables_at(snapshot.unfinished), attendance.present(snapshot)
        )
        return states.seen_by(player, projector=False)

    def points(self):
        return {each["name"]: each["points"] for each in self.summary()["standings"]}

    def records(self):
        return [
            (each["round"], self.organiser.get(f"/matches/{each['id']}.json").json())
            for each in self.summary()["matches"]
        ]

    def assert_standings_are_the_records(self):
        scored = {name: points for name, points in self.points().items() if points}
        assert scored == {name: it for name, it in points_in(self.records()).items() if it}

    def tables(self):
        """Who is at each table that is not over, by its code."""
        loaded = {each.room: store.load(each.room).table for each in self.snapshot.unfinished}
        return {code: [names_at(it)[seat.id] for seat in it.seats] for code, it in loaded.items()}

    def table_of(self, name):
        return next(code for code, names in self.tables().items() if name in names)

    def go(self, *names):
        """They close their browsers."""
        for name in names:
            self.here.discard(name)
            own = Connection.objects.filter(address=name)
            sockets.depart([sockets.Departure(*row) for row in own.values_list("room", "id")])

    def sit(self, name, code):
        session = self.people[name].cookies["sessionid"].value
        with players_fixed():
            arrivals.admit("node", [Visit(secrets.token_hex(6), code, session, name, True)])

    def wait(self, seconds):
        for second in range(seconds):
            self._tick()
            if second % 10 == 0:
                self.look()
            director.advance(self.code)

    def be_down_for(self, seconds):
        self.clock.shift(seconds)
        uptime.confirm()

    def start(self):
        self.look()
        self.press("start")
        return self

    def seat_everyone(self):
        for code, names in self.tables().items():
            for name in self.here.intersection(names):
                self.sit(name, code)
        director.advance(self.code)
        return self

    def play(self, code, loser=None, forfeit=False):
        """To its end. A match that would have another loser is dealt again under the same id."""

        def to_the_end(table, moment):
            seat = loser and [names_at(table)[each.id] for each in table.seats].index(loser)
            while True:
                seed, bluff = CHANCE.randbytes(32), table.options.bluff
                match = MatchState.start(table.rules, len(table.seats), seed, bluff=bluff)
                after = dealt = table.but(play=table.play.but(match=match))
                while play := after.under_way:
                    step = any_move(play.match, seat if forfeit else None, CHANCE)
                    after, _ = result = moved(after, play, step, moment)
                if dealt.under_way and seat in (None, after.play.match.result.loser):
                    return result

        store.change(code, to_the_end)
        self._tick()
        Connection.objects.filter(room=code).delete()

    def play_stage(self, loser=None):
        self.start().seat_everyone()
        for code, names in self.tables().items():
            self.play(code, loser if loser in names else None)
        director.advance(self.code)
        return self

    def finish(self):
        for _ in range(20):
            if self.summary()["phase"] == "finished":
                return self.summary()
            self.play_stage()
        raise AssertionError("It has stalled.")

    def look(self):
        for name in self.here:
            self.summary(name)
        attendance.note_those_at_tables(self.snapshot)

    def _tick(self):
        self.clock.shift(1)
        uptime.confirm()
