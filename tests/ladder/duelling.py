"""Duels that go as a test says, through the real routes, table and engine."""

from django.test import Client

from games.services import store
from games.table import duel_play, frames, showdown
from games.table.duels import CHALLENGER
from games.table.play import deal, moved
from ladder.models import Duel
from tests.accounts.support import body, sign_in, sign_up
from tests.support.matches import CHANCE, any_move

WIN, LOSS = "WLWWWW", "LWLL"


class Climber(Client):
    def duel(self, kind="ladder", **fields):
        """The code of the table that the site sends this browser to."""
        reply = self.post(f"/{kind}/duel/", fields)
        assert reply.url.startswith("/r/"), reply.url
        return reply.url.split("/")[2]

    def play(self, *duels, kind="ladder"):
        """Returns the last table's code."""
        for results in duels:
            play(code := self.duel(kind), results)
        return code

    def climb(self):
        return self.get("/ladder.json").json()

    def report(self, code):
        return self.get(f"/duels/{code}.json").json()

    def sign_up(self, username):
        assert sign_up(self, username).status_code == 302
        return self

    def sign_in(self, username):
        assert sign_in(self, username).status_code == 302
        return self

    def download(self):
        return body(self.get("/accounts/data.json")).decode()

    def live_in(self, zone):
        self.cookies["time_zone"] = zone
        return self


def habits_at(code):
    return Duel.objects.get(room=code).habits


def play(code, results, move=any_move):
    """A letter for each match, Won, Lost or Forfeited, and each showdown, Starred or Missed."""
    for letter in results:
        if letter in "SM":
            _show_down(code, passing=letter == "S")
        else:
            store.change(code, lambda table, moment, it=letter: _until(it, table, moment, move))


def play_on_pointing(code, *, at):
    """Finish the match under way, pointing at one card of the first fan. Returns the answer."""

    def step(table, moment):
        return moved(table, table.play, any_move(table.play.match, None, CHANCE), moment)

    def point(table, moment):
        return duel_play.answer(table, table.kind.duel, CHALLENGER, at, moment)

    table = store.load(code).table
    while (table.play.match.step, table.play.match.turn) != ("draw", CHALLENGER):
        table = store.change(code, step).table
    table = store.change(code, point).table
    look = table.kind.duel.faces[0].looks[at]
    while table.under_way:
        table = store.change(code, step).table
    return look


def _show_down(code, *, passing):
    def send(handler, frame):
        changed = store.change(code, lambda table, now: handler(table, CHALLENGER, frame, now))
        return changed.table.kind.duel

    duel = send(showdown.call, frames.Call())
    while fan := duel.fan_to_accuse:
        index = next(it for it in range(7) if (it in fan.right_answers) == passing)
        duel = send(showdown.accuse, frames.Accuse(index, duel.found))


def _until(letter, before, moment, move):
    forfeit = CHALLENGER if letter == "F" else None
    while True:
        after = deal(before, moment)
        while under_way := after.table.under_way:
            after = moved(after.table, under_way, move(under_way.match, forfeit, CHANCE), moment)
        result = after.table.play.match.result
        if letter == ("F" if result.reason == "forfeit" else "LW"[result.loser != CHALLENGER]):
            return after
