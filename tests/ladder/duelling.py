"""Duels that go as a test says, through the real routes, table and engine."""

from django.test import Client

from games.services import store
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

    def name_the_tell(self, code, *, rightly=True):
        secret = secret_at(code)
        right = secret.choices.index(secret.habits.tell)
        return self.post(f"/duels/{code}/tell/", {"choice": right if rightly else (right + 1) % 4})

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


def secret_at(code):
    return Duel.objects.get(room=code).secret


def play(code, results, move=any_move):
    """A match for each letter: Won, Lost or Forfeited."""
    for letter in results:
        store.change(code, lambda table, moment, it=letter: _until(it, table, moment, move))


def _until(letter, before, moment, move):
    forfeit = CHALLENGER if letter == "F" else None
    while True:
        after = deal(before, moment)
        while under_way := after.table.under_way:
            after = moved(after.table, under_way, move(under_way.match, forfeit, CHANCE), moment)
        result = after.table.play.match.result
        if letter == ("F" if result.reason == "forfeit" else "LW"[result.loser != CHALLENGER]):
            return after
