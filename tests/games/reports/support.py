import re
from html import unescape

from django.test import Client

from games.models import Report
from games.services import store
from games.table import devices
from games.table.state import Person
from tests.accounts.support import player_of


def choices_in(page):
    """What the form would send for each name on it."""
    pairs = re.findall(r'name="who" value="([^"]*)".*?<bdi[^>]*>(.*?)</bdi>', page.text)
    return {unescape(name): sealed for sealed, name in pairs}


def choices(client, page):
    return choices_in(client.get(f"{page}report/"))


def send(client, who, reason="rude_name", **options):
    return client.post("/reports/", {"who": who, "reason": reason}, **options)


def report(client, page, name, reason="rude_name"):
    """Returns the newest report."""
    assert send(client, choices(client, page)[name], reason).status_code == 200
    return Report.objects.latest("pk")


class Gathering:
    """Guests at one table, each with a browser. The first is its host."""

    def __init__(self, *names, **options):
        self.browsers = {name: Client() for name in names}
        self.page = self.browsers[names[0]].post("/rooms/", {"name": names[0], **options}).url
        self.code = self.page.split("/")[2]
        for name in names[1:]:
            self.browsers[name].post(f"{self.page}join/", {"name": name})
        self.players = {name: player_of(browser) for name, browser in self.browsers.items()}

    def change(self, name, action):
        """`action` takes the table, that player's seat and the moment."""
        player = self.players[name].pk
        store.change(self.code, lambda table, moment: action(table, table.seat_of(player), moment))

    def add_local(self, keeper, name):
        local = Person(None, name, "bold-bear", "avatar-bear", account=False)
        self.change(keeper, lambda table, by, moment: devices.add_local(table, by, local, moment))

    def choices(self, by):
        return choices(self.browsers[by], self.page)

    def report(self, name, *, by, reason="rude_name"):
        return report(self.browsers[by], self.page, name, reason)
