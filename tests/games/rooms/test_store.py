"""Saving a room, and the sweep that shares the way."""

from datetime import timedelta
from functools import partial
from random import Random

import pytest
from django.core.cache import cache
from django.db import IntegrityError
from django.utils import timezone
from msgspec import DecodeError

from games.engine.refusal import Code
from games.models import Connection, Match, Node, Room
from games.services import deadlines, moves, nodes, store
from games.table import clock, commands, frames, seating
from games.table.play import deal, enforce_deadline, moved
from games.table.stored import encode
from games.timing import as_datetime, this_moment
from tests.games.engine.positions import OVER_AT_THE_DEAL
from tests.games.rooms.dealing import deal_to_four_online
from tests.support.waiting import eventually


def add_bot(table, moment):
    return seating.add_bot(table, None, moment)


def time_out(table, moment):
    return moved(table, table.play, table.play.match.time_out(), moment)


def move(held, action):
    """As a socket whose process last heard of the room as `held`."""
    [outcome] = moves.carry_out([moves.Move(held.code, held, action)])
    return outcome


def test_moves_in_any_number_of_held_rooms_are_two_queries(open_room, django_assert_num_queries):
    held = [store.load(open_room()) for _ in range(3)]
    with django_assert_num_queries(2):
        moves.carry_out([moves.Move(room.code, room, add_bot) for room in held * 2])
    assert [len(store.load(room.code).table.seats) for room in held] == [3, 3, 3]


def test_whoever_holds_an_old_room_is_judged_by_the_stored_one(open_room):
    held = store.load(open_room())
    for _ in range(3):
        move(held, add_bot)
    assert move(held, add_bot).code is Code.FULL


def test_a_room_that_was_read_before_another_change_is_never_saved(open_room):
    late = store.draft(store.load(open_room()), add_bot)
    store.change(late.before.code, add_bot)
    with pytest.raises(RuntimeError, match="not locked"):
        store.save([late])


@pytest.fixture
def overdue(open_room, time_machine):
    """A room whose mover's time has just run out, and the draw that they are about to send."""

    held = store.change(open_room(), deal_to_four_online)
    play = held.table.play
    time_machine.move_to(as_datetime(play.clock.deadline + 1), tick=False)
    draw = frames.Draw(match=play.id, move=0, index=0)
    return held, partial(commands.apply, str(play.match.turn), draw)


def draws_were_automatic(code):
    return [draw.auto for draw in store.load(code).table.play.match.draws]


def test_a_timeout_that_read_the_room_before_the_draw_does_nothing(overdue):
    held, draw = overdue
    move(held, draw)
    move(held, enforce_deadline)
    assert draws_were_automatic(held.code) == [False]


def test_a_draw_that_read_the_room_before_the_timeout_is_stale(overdue):
    held, draw = overdue
    move(held, enforce_deadline)
    assert move(held, draw).code is Code.STALE
    assert draws_were_automatic(held.code) == [True]


def test_a_deadline_waits_for_a_process_that_has_left_redis_to_show_that_it_lives(
    overdue, monkeypatch
):
    held, _ = overdue
    monkeypatch.setattr(nodes, "not_listening", lambda: {"node"})
    node = Node.objects.create(id="node", seen_at=timezone.now() - timedelta(seconds=1))
    Connection.objects.create(id="0", node=node, room_id=held.code)
    cache.set("up-since", 0)
    deadlines.sweep()
    assert store.load(held.code).revision == held.revision
    nodes.renew("node")
    deadlines.sweep()
    assert draws_were_automatic(held.code) == [True]


def test_a_clock_that_is_set_back_during_a_sweep_is_noticed_by_the_next(
    overdue, monkeypatch, time_machine
):
    with monkeypatch.context() as patch:
        patch.setattr(deadlines, "_wake_due", lambda: time_machine.shift(timedelta(hours=-1)))
        deadlines.sweep()
    deadlines.sweep()
    assert Room.objects.get().due_at <= timezone.now() + timedelta(seconds=60)


def test_only_the_stored_table_can_refuse(open_room):
    behind = store.load(open_room())
    store.change(behind.code, add_bot)
    snapshot, _ = move(behind, deal)
    assert snapshot.table.play is not None


def test_the_last_move_and_the_record_are_one_transaction(open_room, monkeypatch):
    def play_out(table, moment):
        while (last := time_out(table, moment)).table.under_way:
            table = last.table
        return last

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


def unreadable(table):
    return "{"


def about_to_record_nobody(table):
    """Its next move ends the match, whose record breaks a foreign key: only the commit sees it."""
    while (after := time_out(table, this_moment()).table).under_way:
        table = after
    host = table.seats[0]
    table = table.with_seat(host.but(person=host.person.but(player=404)))
    return encode(clock.set_deadline(table, this_moment()))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("spoil", "error"), [(unreadable, DecodeError), (about_to_record_nobody, IntegrityError)]
)
def test_a_room_that_fails_is_postponed_and_holds_up_no_other(
    open_room, settings, caplog, time_machine, spoil, error
):
    # The clock stands still, so a sound room that was postponed too would never be woken.
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)
    settings.OLDMAID_BOT_SECONDS = settings.OLDMAID_TURN_SECONDS = 1e-6
    before, broken, after = (open_room("/play/") for _ in range(3))
    Room.objects.filter(code=broken).update(state=spoil(store.load(broken).table))
    # All three are always due, and so share each commit.
    assert Room.objects.filter(due_at__lte=timezone.now()).count() == 3

    eventually(lambda: deadlines.sweep() or Match.objects.count() == 2)
    assert [store.load(code).table.phase for code in (before, after)] == ["finished"] * 2
    assert Room.objects.get(code=broken).due_at > timezone.now()
    (complaint,) = caplog.records
    assert broken in complaint.message
    assert isinstance(complaint.exc_info[1], error)
