"""Whatever people do at the door, and in whatever order, a table stays whole."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from games.engine.refusal import Refusal
from games.services import records
from games.table import people
from games.table.events import MatchFinished
from tests.games.table.sitting import Sitting

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]
PLAIN = [
    "start",
    "rematch",
    "rematch",
    "rematch",
    "forfeit",
    "leave",
    "add_bot",
    "hurry",
    "readmit",
]


def do_something(sitting, chance):
    name, other = chance.sample(NAMES, 2)
    table = sitting.table
    some_id = chance.choice([seat.id for seat in table.everyone] or [""])
    host = table.host.sockets[0] if table.host and table.host.sockets else name
    player = sitting.person(name).player

    def merge():
        account = sitting.person(other)
        sitting.disconnect(name)
        sitting.apply(lambda table, _: people.merge(table, player, account))
        assert player not in sitting.table.players
        sitting.connect(other)

    def forget():
        sitting.apply(lambda table, _: people.forget(table, player))
        assert player not in sitting.table.players

    deeds = [
        *[lambda: sitting.ask(name), lambda: sitting.claim(name, some_id)] * 6,
        *[lambda: sitting.connect(name), lambda: sitting.disconnect(name)] * 3,
        *[lambda: sitting.send(name, chance.choice(PLAIN))] * 12,
        *[lambda: [sitting.send(host, "approve", id=each.id) for each in table.claims[:1]]] * 2,
        *[lambda: sitting.wait(chance.choice([3, 31, 31, 400]))] * 3,
        lambda: sitting.send(host, chance.choice(PLAIN)),
        lambda: sitting.send(host, "remove", id=some_id),
        lambda: sitting.send(host, "configure", public=chance.random() < 0.1),
        lambda: sitting.send(name, "add_local", name=chance.choice(["Mia", "Zoe"])),
        lambda: sitting.send(name, "look", seat=chance.randrange(4)),
        lambda: sitting.send(name, "picture_help", on=chance.random() < 0.3),
        lambda: chance.choice([merge, forget])(),
    ]
    with suppress(Refusal):
        chance.choice(deeds)()


def assert_whole(sitting):
    table = sitting.table
    present = table.seats + table.resting + table.waiting + table.claims
    assert len({seat.id for seat in present}) == len(present)
    players = [seat.player for seat in table.people + table.waiting if seat.player]
    assert len(set(players)) == len(players)
    assert len(table.occupied) <= table.rules.max_seats
    assert all(table.seat_of(seat.holder) for seat in table.people)
    assert (table.host is not None) == bool(table.people)
    assert table.host is None or table.host.keeper is None
    if play := table.under_way:
        assert tuple(seat.id for seat in table.seats) == play.seat_ids
    else:
        assert not table.resting
        assert table.full or not table.waiting
    for name in NAMES:
        state = sitting.state(name)
        assert {table.seats[n].holder for n in state["yours"]} <= {sitting.person(name).player}
        assert state["you"] in (state["yours"] or [None])


@pytest.mark.drill
@pytest.mark.parametrize("seed", range(12))
def test_a_table_stays_whole(seed):
    chance, seen = Random(seed), Counter()
    sitting = Sitting(seed=seed, bluff=seed % 2 == 0, turn_seconds=15)
    for name in NAMES:
        sitting.person(name)
    for _ in range(500):
        do_something(sitting, chance)
        assert_whole(sitting)
        for event in sitting.events:
            if isinstance(event, MatchFinished):
                seated = [each.player_id for each in records.rows(event.table)[1] if each.player_id]
                assert len(set(seated)) == len(seated)
        seen.update(waiting=len(sitting.table.waiting))
    assert (sitting.table.matches > 0, seen["waiting"] > 0) == (True, True)
