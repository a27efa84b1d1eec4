"""Moves go before pages, and a failed commit is tried again only if nothing of it was stored."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import pytest
from django.db import OperationalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from games.engine.refusal import Refusal
from games.live.writer import Writer, writing_thread
from games.models import Room
from games.services import moves, rooms, store
from games.table import seating
from games.table.state import Options
from tests.support.environment import ON_POSTGRES
from tests.support.matches import guest
from tests.support.waiting import PATIENCE

pytestmark = pytest.mark.django_db(transaction=True)


def add_bot(table, moment):
    return seating.add_bot(table, None, moment)


def share_a_commit(*jobs):
    """Each job's outcome, and the rooms that were announced."""
    announced = []
    asked = [moves.Move(code, store.load(code), action) for code, action in jobs]

    async def announce(news):
        announced.extend(item.topic for item in news)

    async def submit():
        writer = Writer(moves.carry_out, announce, writing_thread())
        answers = [writer.submit(move) for move in asked]
        outcomes = await asyncio.gather(*answers, return_exceptions=True)
        await asyncio.wrap_future(writer._thread.submit(connections.close_all))
        return outcomes

    return asyncio.run(submit()), announced


def seats(code):
    return len(store.load(code).table.seats)


@pytest.fixture
def codes():
    return sorted(rooms.open_room(guest(), Options(60)).code for _ in range(2))


def test_a_hook_that_raises_after_the_commit_repeats_nothing(codes):
    def add_bot_then_raise(table, moment):
        transaction.on_commit(lambda: 1 / 0)
        return add_bot(table, moment)

    _, announced = share_a_commit((codes[0], add_bot_then_raise), (codes[1], add_bot))
    assert ([seats(code) for code in codes], announced) == ([2, 2], codes)


def test_a_commit_whose_answer_is_lost_repeats_nothing(codes, monkeypatch):
    commit = BaseDatabaseWrapper.commit

    def commit_unheard(self):
        commit(self)
        raise OperationalError("the connection is lost")

    with monkeypatch.context() as patch:
        patch.setattr(BaseDatabaseWrapper, "commit", commit_unheard)
        outcomes, _ = share_a_commit(*((code, add_bot) for code in codes))
    assert [seats(code) for code in codes] == [2, 2]
    assert all("may yet go through" in str(outcome.message) for outcome in outcomes)


def test_a_room_that_breaks_a_foreign_key_fails_alone(codes):
    def seat_nobody(table, moment):
        Room(code=codes[0]).players.add(404)
        return add_bot(table, moment)

    (broken, _), announced = share_a_commit((codes[0], seat_nobody), (codes[1], add_bot))
    assert isinstance(broken, Refusal)
    assert ([seats(code) for code in codes], announced) == ([1, 2], codes[1:])


def test_a_move_does_not_queue_behind_every_page_that_writes(codes):
    # On SQLite the move waits for a page or two. On PostgreSQL, within its pool, it waits for none.
    pages, seconds_each = (8, PATIENCE) if ON_POSTGRES else (40, 0.25)
    moved = Event()
    all_queueing = Barrier(pages + 1)

    def slow_page(_):
        all_queueing.wait()
        with transaction.atomic():
            after_the_move = moved.wait(seconds_each)
        connections.close_all()
        return after_the_move

    def move(table, moment):
        moved.set()
        return add_bot(table, moment)

    with ThreadPoolExecutor(pages) as threads:
        after_the_move = threads.map(slow_page, range(pages))
        all_queueing.wait()
        share_a_commit((codes[0], move))
        assert sum(after_the_move) > pages / 2
    assert seats(codes[0]) == 2
