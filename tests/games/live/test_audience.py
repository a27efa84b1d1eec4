"""However a process learns of a newer state, every socket in the room is shown it, once."""

import asyncio
from pathlib import Path

from games.live.audience import Audience
from games.services.news import News, Snapshot
from games.table.state import decode

STORED = Path(__file__).parents[1] / "table/stored/room-1-finished.json"


class Page:
    def __init__(self):
        self.states = []

    async def say(self, frame):
        self.states.append(frame)


def test_a_newcomer_who_is_ahead_of_the_news_brings_the_others_up_to_date():
    table = decode(STORED.read_text())
    before, after = (Snapshot("ABCDEF", n, table.but(version=n)) for n in (1, 2))
    audience, player, watcher, latecomer = Audience(), Page(), Page(), Page()

    async def story():
        await audience.welcome("player", player, before)
        await audience.welcome("watcher", watcher, after)
        await audience.hear(News("ABCDEF", (), after))
        await audience.welcome("latecomer", latecomer, before)

    asyncio.run(story())
    seen = [[state["version"] for state in page.states] for page in (player, watcher, latecomer)]
    assert seen == [[1, 2], [2], [2]]
