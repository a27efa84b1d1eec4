"""People who have subscribed, and their games, through Django's test client."""

from datetime import timedelta
from functools import partial

from django.test import Client

from games.services import rooms, store
from games.table import commands, frames
from games.table.play import enforce_deadline
from games.table.presence import Socket, with_sockets
from games.timing import as_datetime
from notices import letters, occasions, pushes, waiting
from notices.models import Notice
from tests.support.matches import CHANCE

DAY = 86_400


def subscribe(client, subscription):
    return client.post("/notices/push/", subscription, content_type="application/json")


def deliver():
    """What the worker's couriers do, on this thread."""
    waiting.rewind()
    pushes.send_some()
    letters.send_some()


def after(clock, **delay):
    clock.shift(timedelta(**delay))
    deliver()


class Friend:
    """A guest's browser, subscribed to pushes."""

    def __init__(self, name, service, client=None):
        self.name, self.client, self.device = name, client or Client(), service.device()
        assert subscribe(self.client, self.device.subscription).status_code == 200
        self.client.post("/accounts/name/", {"new_name": name})

    @property
    def player(self):
        return self.client.get("/notices/settings.json").wsgi_request.player

    @property
    def settings(self):
        return self.client.get("/notices/settings.json").json()

    def lives_in(self, zone):
        self.client.cookies["time_zone"] = zone
        assert self.player.time_zone == zone

    def told(self):
        """The title and the body of each push since the last call."""
        told = [(each.title, each.body) for each in self.device.pushes]
        self.device.pushes.clear()
        return told

    def titles(self):
        return [title for title, _ in self.told()]


class Game:
    def __init__(self, host, path="/rooms/", **fields):
        fields = fields or {"by_turns": "on"}
        self.code = host.client.post(path, fields).url.split("/")[2]

    @classmethod
    def between(cls, first, second, path="/rooms/", **fields):
        """Under way, and at the start of a whole turn of `first`, with several to come."""
        while True:
            game = cls(first, path, **fields)
            game.join(second)
            if game.table.phase == "lobby":
                game.send(first, frames.Start())
            for each in (first, second):
                if game.awaits(each):
                    game.take_turn(each)
            if game.table.under_way and min(map(len, game.table.play.match.hands)) >= 4:
                Notice.objects.exclude(kind__in=occasions.OF_A_TURN).delete()
                return game
            game.close()

    @property
    def table(self):
        return store.load(self.code).table

    def close(self):
        rooms.close(self.code)
        Notice.objects.filter(room=self.code).delete()

    def join(self, friend):
        assert friend.client.post(f"/r/{self.code}/join/").status_code == 302

    def awaits(self, friend):
        seat = occasions.awaited(self.table)
        return seat is not None and seat.holder == friend.player.pk

    def connect(self, *friends):
        """Their tabs are open from now on, and nobody else's."""
        sockets = [Socket(each.name, each.player.pk, "node") for each in friends]
        store.change(self.code, lambda table, moment: with_sockets(table, sockets, moment.now))

    def send(self, friend, command):
        """From their open tab, or else in a short visit."""
        is_open = self.table.number_at(friend.name) is not None
        if not is_open:
            self.connect(friend)
        store.change(self.code, partial(commands.apply, friend.name, command))
        if not is_open:
            self.connect()

    def step(self, friend):
        play = self.table.play
        match = play.match
        if match.step == "draw":
            index = CHANCE.randrange(len(match.hands[match.source]))
            self.send(friend, frames.Draw(play.id, match.move, index))
        else:
            self.send(friend, frames.Offer(play.id, match.move, list(match.hands[match.source])))

    def take_turn(self, friend):
        assert self.awaits(friend)
        while self.awaits(friend):
            self.step(friend)

    def run_out(self, clock):
        clock.move_to(as_datetime(self.table.play.clock.deadline + 1), tick=False)
        store.change(self.code, enforce_deadline)
