"""A crowd that is slow to get back in after an outage loses no turn for it."""

import asyncio
from datetime import timedelta

import pytest
from django.utils import timezone

from games.live import turnstile
from games.services import deadlines, store, uptime
from games.table import clock
from games.table.presence import with_sockets
from tests.games.rooms.dealing import deal_to_four_online

TURN, RECONNECT = 15, clock.RECONNECT_MS // 1000


@pytest.fixture
def offline_table(open_room, time_machine):
    """Deals to four, who then lose their sockets."""
    time_machine.move_to(timezone.now(), tick=False)

    def make():
        code = store.change(open_room(turn_seconds=TURN), deal_to_four_online).code
        store.change(code, lambda table, moment: with_sockets(table, [], moment.now))
        return code

    return make


@pytest.fixture
def wait(time_machine):
    """Lets seconds pass, with the sweep running and this many sockets at the door in each."""

    async def arrive(sockets):
        door = turnstile.Turnstile()

        async def enter():
            async with door.turn():
                await asyncio.sleep(0)

        await asyncio.gather(*(enter() for _ in range(sockets)))

    def wait(seconds, sockets=0):
        for _ in range(seconds):
            asyncio.run(arrive(sockets))
            deadlines.sweep()
            time_machine.shift(timedelta(seconds=1))

    return wait


def draws(code):
    return len(store.load(code).table.play.match.draws)


@pytest.mark.parametrize(("sockets", "spared"), [(turnstile.AT_ONCE + 1, True), (10, False)])
def test_an_outage_lasts_while_sockets_queue(offline_table, wait, sockets, spared):
    code = offline_table()
    uptime.interrupt()
    wait(RECONNECT + 2 * TURN, sockets)
    assert (draws(code) == 0) == spared
    wait(RECONNECT + TURN)
    assert draws(code) > 0


def test_a_crowd_with_no_outage_behind_it_stops_no_clock(offline_table, wait):
    wait(RECONNECT)
    code = offline_table()
    wait(TURN + 1, turnstile.AT_ONCE + 1)
    assert draws(code) == 1
