"""What an app above `games` hears, and when."""

import pytest
from django.db import transaction

from games.models import Match
from games.services import store
from games.signals import MatchRecorded, TurnBegan, committed
from games.table import seating
from games.table.play import deal, moved, play_out

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def heard():
    events = []

    def listen(event, **kwargs):
        events.append(event)

    committed.connect(listen)
    yield events
    committed.disconnect(listen)


def deal_to_three(table, moment):
    for _ in range(2):
        table = seating.add_bot(table, None, moment)
    while not (dealt := deal(table, moment)).table.under_way:
        pass
    return dealt


def time_out(table, moment):
    return moved(table, table.play, table.play.match.time_out(), moment)


@pytest.mark.parametrize("options", [{}, {"bluff": "on"}])
def test_each_turn_is_heard_once_and_then_the_record(open_room, heard, options):
    code = open_room(**options)
    table, awaited = store.change(code, deal_to_three).table, []
    while play := table.under_way:
        if awaited[-1:] != [play.match.actor]:
            awaited.append(play.match.actor)
        store.change(code, lambda it, _: it.but(matches=it.matches + 1))
        table = store.change(code, time_out).table
    *turns, last = heard
    assert len(awaited) > 1
    assert [(type(it), it.code, it.seat) for it in turns] == [
        (TurnBegan, code, seat) for seat in awaited
    ]
    assert (type(last), last.code) == (MatchRecorded, code)
    assert last.table.play.id == str(Match.objects.get().public_id)


def test_nothing_is_heard_of_a_change_that_is_rolled_back(open_room, heard):
    code = open_room()
    with transaction.atomic():
        store.change(code, deal_to_three)
        store.change(code, play_out)
        transaction.set_rollback(True)
    assert heard == []
    store.change(code, deal_to_three)
    assert len(heard) == 1
