"""When most of a room goes offline at once, the tournament waits."""

from datetime import timedelta
from functools import partial

import pytest

from games.services import store
from games.table.play import enforce_deadline
from tests.tournaments.hall import EIGHT, FOUR
from tournaments.services import attendance, director


def state(it):
    summary = it.summary()
    return summary["phase"], summary["round"], summary["waiting"]


def test_in_a_break_it_waits_until_they_are_back(hall):
    it = hall(*EIGHT).play_stage()
    it.go(*EIGHT)
    it.wait(120)
    assert (it.summary()["waiting"], len(it.records()), it.summary()["champion"]) == (True, 2, None)
    assert it.shown_to("Ana")["next_at"] is None
    it.here.update(EIGHT)
    it.wait(16)
    assert state(it) == ("rounds", 2, False)
    assert sorted(name for names in it.tables().values() for name in names) == list(EIGHT)


@pytest.mark.parametrize(("gone", "waits"), [(4, False), (5, True)])
def test_it_takes_more_than_half(hall, gone, waits):
    it = hall(*EIGHT).start().seat_everyone()
    it.go(*EIGHT[:gone])
    it.wait(20)
    assert it.summary()["waiting"] is waits


def test_those_who_missed_the_last_deal_are_not_waited_for(hall):
    it = hall(*EIGHT, "Ivy")
    it.go(*EIGHT[3:], "Ivy")
    it.wait(31)
    it.play_stage().wait(15)
    assert state(it) == ("rounds", 2, False)


def test_the_final_waits_for_its_own_players_alone(hall):
    it = hall(*EIGHT, "Ivy", rounds=1).play_stage()
    names = list(it.points())
    it.go(*names[4:])
    it.wait(30)
    assert state(it) == ("final", 1, False)
    it.here.update(names)
    it.go(*names[:3])
    it.wait(60)
    assert (state(it), list(it.tables().values())) == (("final", 1, True), [names[:4]])


def test_pages_whose_sockets_have_died_unnoticed_lose_nobody_their_seat(hall):
    it = hall(*EIGHT).play_stage()
    it.go(*EIGHT)
    players = [each.player for each in it.snapshot.entries.values()]
    for second in range(60):
        # The server gives up on one socket after another, up to 25 seconds after they died.
        attendance.note_open_pages(it.snapshot, players[max(0, second - 18) :])
        it.wait(1)
    assert it.summary()["waiting"]
    assert [(len(each.seated), each.match) for each in it.snapshot.this_stage] == [(4, None)] * 2


def test_the_clocks_wait_too_and_for_longer_than_a_pause(hall):
    it = hall(*FOUR).start().seat_everyone()
    code = it.table_of("Ana")
    it.go(*FOUR)
    it.wait(17)
    assert store.load(code).table.kind.hold == "waiting"
    for _ in range(10):
        it.be_down_for(240)
        table = store.change(code, partial(enforce_deadline, up_since=0)).table
        assert (table.play.match.move, bool(table.play.clock.paused_at)) == (0, True)
        director.advance(it.code)
    it.here.update(FOUR)
    it.wait(1)
    table = store.load(code).table
    assert (table.kind.hold, table.play.clock.paused_at) == (None, None)


@pytest.mark.parametrize("button", ["resume", "start"])
def test_the_organiser_can_go_on_without_them_and_it_waits_again_next_time(hall, button):
    it = hall(*EIGHT).play_stage()
    it.go(*EIGHT[3:])
    it.wait(40)
    assert it.summary()["waiting"]
    for _ in range(2):
        it.press(button)
    it.wait(21)
    assert not it.summary()["waiting"]
    it.here.update(EIGHT)
    it.play_stage().play_stage()
    it.go(*EIGHT)
    it.wait(20)
    assert it.summary()["waiting"]


def test_a_pause_that_runs_out_in_an_empty_room_becomes_a_wait(hall):
    it = hall(*FOUR).play_stage()
    it.press("pause")
    it.go(*FOUR)
    it.wait(601)
    assert (state(it), it.summary()["paused"]) == (("rounds", 1, True), False)


def test_after_a_day_it_is_called_off_and_its_standings_stay(hall, monkeypatch):
    monkeypatch.setattr(director, "LONGEST_PAUSE_MS", 30_000)
    it = hall(*FOUR).play_stage()
    points = it.points()
    it.go(*FOUR)
    it.wait(40)
    it.be_down_for(timedelta(hours=23))
    it.wait(40)
    it.be_down_for(timedelta(hours=1))
    it.wait(29)
    assert it.summary()["waiting"]
    it.wait(1)
    wanted = {"called_off": True, "waiting": False, "champion": None}
    assert (it.summary().items() >= wanted.items(), it.points()) == (True, points)
