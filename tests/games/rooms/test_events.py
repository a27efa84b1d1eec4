"""What an app above `games` hears, and when."""

import pytest
from django.db import connection, transaction

from games.models import Match
from games.services import store
from games.signals import MatchRecorded, committed, saved_by_turns
from games.table import seating
from games.table.play import deal, play_out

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


def test_a_match_is_heard_of_once_it_is_recorded(open_room, heard):
    code = open_room()
    store.change(code, deal_to_three)
    assert heard == []
    store.change(code, play_out)
    (event,) = heard
    assert (type(event), event.code) == (MatchRecorded, code)
    assert event.table.play.id == str(Match.objects.get().public_id)


def test_a_change_by_turns_is_heard_inside_its_transaction(open_room):
    live, slow, changes = open_room(), open_room(turn_seconds=86_400), []

    def listen(event, **kwargs):
        changes.append((event.code, event.before.phase, event.after.phase))
        assert connection.in_atomic_block

    saved_by_turns.connect(listen)
    try:
        for code in (live, slow):
            store.change(code, deal_to_three)
    finally:
        saved_by_turns.disconnect(listen)
    assert changes == [(slow, "lobby", "playing")]


def test_nothing_is_heard_of_a_change_that_is_rolled_back(open_room, heard):
    code = open_room()
    with transaction.atomic():
        store.change(code, deal_to_three)
        store.change(code, play_out)
        transaction.set_rollback(True)
    assert heard == []
    store.change(code, deal_to_three)
    store.change(code, play_out)
    assert len(heard) == 1
