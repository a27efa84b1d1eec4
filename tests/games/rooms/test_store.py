"""The conditional UPDATE, and the sweep that shares it."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.engine.refusal import Code, Refusal
from games.models import Match, Room
from games.services import deadlines, store
from games.table import clock, seating
from games.table.play import deal, moved
from games.table.state import encode
from games.timing import this_moment
from tests.games.engine.positions import OVER_AT_THE_DEAL
from tests.support.waiting import eventually


def add_bot(table, moment):
    return seating.add_bot(table, None, moment)


def time_out(table, moment):
    return moved(table, table.play, table.play.match.time_out(), moment)


def test_a_move_on_a_held_room_is_one_query(open_room, django_assert_num_queries):
    held = store.load(open_room("/play/"))
    with django_assert_num_queries(1):
        store.commit(held.code, time_out, held)
    assert store.load(held.code).table.play.match.move == 1


def test_whoever_loses_the_race_is_judged_again(open_room):
    held = store.load(open_room())
    for _ in range(3):
        store.commit(held.code, add_bot, held)
    with pytest.raises(Refusal) as refusal:
        store.commit(held.code, add_bot, held)
    assert refusal.value.code is Code.FULL


def test_only_the_stored_table_can_refuse(open_room):
    behind = store.load(open_room())
    store.change(behind.code, add_bot)
    snapshot, _ = store.commit(behind.code, deal, behind)
    assert snapshot.table.play is not None


def test_the_last_move_and_the_record_are_one_transaction(open_room, monkeypatch):
    def play_out(table, moment):
        while table.under_way:
            table = time_out(table, moment)
        return table

    code = open_room("/play/")
    with monkeypatch.context() as broken:
        broken.setattr(Match, "save", lambda match: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            store.change(code, play_out)
    assert store.load(code).table.phase == "playing"
    store.change(code, play_out)
    assert Match.objects.get().participants.count() == 4


def test_a_match_that_is_over_at_the_deal_is_recorded(open_room):
    class Stacked(Random):
        def randbytes(self, count):
            return OVER_AT_THE_DEAL if count == 32 else super().randbytes(count)

    code = open_room()
    store.change(code, add_bot)
    table = store.change(
        code, lambda table, moment: deal(table, moment.but(chance=Stacked()))
    ).table
    assert (table.phase, Match.objects.get().record["draws"]) == ("finished", [])
    assert Room.objects.get().due_at is None


def test_a_room_that_fails_is_postponed_and_holds_up_no_other(open_room, settings, caplog):
    settings.OLDMAID_BOT_SECONDS = settings.OLDMAID_TURN_SECONDS = 0
    broken, sound = open_room("/play/"), open_room("/play/")
    Room.objects.filter(code=broken).update(state="{", due_at=timezone.now() - timedelta(seconds=5))
    deadlines.sweep()
    assert store.load(sound).table.play.match.move > 0
    assert Room.objects.get(code=broken).due_at > timezone.now()
    assert broken in caplog.text


@pytest.mark.django_db(transaction=True)
def test_so_is_one_whose_failure_shows_only_at_the_commit(open_room, settings, caplog):
    settings.OLDMAID_BOT_SECONDS = settings.OLDMAID_TURN_SECONDS = 0
    broken, sound = open_room("/play/"), open_room("/play/")
    table = store.load(broken).table
    while (after := time_out(table, this_moment())).under_way:
        table = after
    host = table.seats[0]
    table = table.with_seat(host.but(person=host.person.but(player=404)))
    table = clock.settle(table, this_moment())
    # Its next move ends the match, whose record then names a player who does not exist.
    Room.objects.filter(code=broken).update(state=encode(table), due_at=timezone.now())

    eventually(lambda: deadlines.sweep() or Match.objects.exists())
    assert store.load(sound).table.phase == "finished"
    assert Room.objects.get(code=broken).due_at > timezone.now()
    assert broken in caplog.text
