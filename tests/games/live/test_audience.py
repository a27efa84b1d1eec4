"""However a process learns of a newer state, every socket in the room is shown it, once."""

import asyncio
from pathlib import Path

import msgspec

from games.live.audience import Close
from games.live.hub import Hub
from games.live.room_audience import RoomAudience
from games.services.news import News, Snapshot
from games.table.stored import decode

STORED = Path(__file__).parents[1] / "table/stored/room-1-finished.json"


class Page:
    language = "en"
    looking_at = None

    def __init__(self):
        self.states, self.closed = [], None

    async def send_frame(self, frame):
        self.states.append(msgspec.json.decode(msgspec.json.encode(frame)))

    async def close(self, code):
        self.closed = code


class BrokenPage(Page):
    async def send_frame(self, frame):
        raise ValueError


def test_a_newcomer_who_is_ahead_of_the_news_brings_the_others_up_to_date():
    table = decode(STORED.read_text())
    before, after = (Snapshot("ABCDEF", n, table.but(version=n)) for n in (1, 2))
    audience, player, watcher, latecomer = RoomAudience("ABCDEF"), Page(), Page(), Page()

    async def story():
        await audience.welcome("player", player, before)
        await audience.welcome("watcher", watcher, after)
        await audience.hear(News("ABCDEF", (), after))
        await audience.welcome("latecomer", latecomer, before)

    asyncio.run(story())
    seen = [[state["version"] for state in page.states] for page in (player, watcher, latecomer)]
    assert seen == [[1, 2], [2], [2]]


def test_a_socket_or_a_room_that_fails_costs_no_other_its_news():
    table = decode(STORED.read_text())
    hub, broken, neighbour, elsewhere = Hub(), BrokenPage(), Page(), Page()
    rooms = {"UNSOUND": [Page()], "FIRST": [broken, neighbour], "SECOND": [elsewhere]}
    for code, pages in rooms.items():
        hub.audiences[code] = RoomAudience(code)
        hub.audiences[code].viewers = dict(enumerate(pages))
    tables = [table.but(options=None), table, table]
    news = [News(c, (), Snapshot(c, 1, each)) for c, each in zip(rooms, tables, strict=True)]

    asyncio.run(hub.broadcast(news))
    assert (len(neighbour.states), len(elsewhere.states)) == (1, 1)
    assert broken.closed == Close.RECONNECT


def test_a_socket_that_is_signed_out_on_its_way_in_is_closed():
    hub, page = Hub(), Page()
    hub._sockets["socket"] = page
    asyncio.run(hub.broadcast([News("", (), dismissed=("socket",))]))
    assert page.closed == Close.SIGNED_OUT
