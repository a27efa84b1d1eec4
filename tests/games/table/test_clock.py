from functools import partial

import pytest

from games.table.play import deal_in_advance, enforce_deadline
from tests.games.table.sitting import Sitting


@pytest.fixture
def sitting():
    return Sitting("Ana", "Ben", "Cy", "Di").start()


def play_round_to(sitting, name):
    sitting.play_until(lambda state: state["seats"][state["turn"]]["name"] == name)


def test_a_card_is_drawn_when_time_runs_out_and_no_sooner(sitting):
    sitting.wait(59.9)
    assert sitting.state()["move"] == 0
    sitting.wait(0.1)
    assert sitting.state()["last"]["auto"]
    assert sitting.seconds_left == 60


def test_two_timeouts_in_a_row_make_a_connected_seat_away(sitting):
    mover = sitting.name_of("turn")
    sitting.wait(60)
    assert not sitting.seat(mover)["away"]
    play_round_to(sitting, mover)
    sitting.wait(60)
    assert sitting.seat(mover)["away"]
    play_round_to(sitting, mover)
    assert sitting.seconds_left == 5


def test_a_move_between_two_timeouts_keeps_a_seat_present(sitting):
    mover = sitting.name_of("turn")
    for act in (lambda: sitting.wait(60), sitting.move, lambda: sitting.wait(60)):
        play_round_to(sitting, mover)
        act()
    assert not sitting.seat(mover)["away"]


def test_a_dropped_connection_costs_no_time_until_a_turn_is_missed(sitting):
    mover = sitting.name_of("turn")
    sitting.disconnect(mover)
    assert (sitting.seconds_left, sitting.seat(mover)["away"]) == (60, False)
    sitting.wait(60)
    assert sitting.seat(mover)["away"]


def test_reconnecting_gives_an_away_seat_its_whole_turn_back(sitting):
    mover = sitting.name_of("turn")
    sitting.disconnect(mover)
    sitting.wait(60)
    play_round_to(sitting, mover)
    sitting.wait(2)
    sitting.connect(mover)
    assert (sitting.seconds_left, sitting.seat(mover)["away"]) == (58, False)


def test_saying_so_ends_being_away(sitting):
    mover = sitting.name_of("turn")
    sitting.wait(5 * 60)
    assert sitting.seat(mover)["away"]
    sitting.send(mover, "back")
    assert not sitting.seat(mover)["away"]


@pytest.mark.parametrize(("overdue", "draws"), [(10, 1), (10.001, 0)])
def test_a_deadline_missed_in_an_outage_restarts_the_clock(sitting, overdue, draws):
    sitting.now += round((60 + overdue) * 1000)
    sitting.apply(enforce_deadline)
    assert (sitting.state()["move"], sitting.seconds_left) == (draws, 60)


@pytest.mark.parametrize(
    ("back_after", "online", "draws"),
    [(60, True, 0), (59.9, True, 1), (45, False, 0), (44.9, False, 1), (0, False, 1)],
)
def test_the_shortest_outage_counts_and_lasts_until_a_page_can_be_back(
    sitting, back_after, online, draws
):
    if not online:
        sitting.disconnect(sitting.name_of("turn"))
    up_since = sitting.now + round(back_after * 1000)
    sitting.now += 60_000
    sitting.apply(partial(enforce_deadline, up_since=up_since))
    assert (sitting.state()["move"], sitting.seconds_left) == (draws, 60)


def set_back_an_hour(sitting):
    sitting.now -= 3_600_000
    sitting.apply(enforce_deadline)


def test_a_turn_and_a_pause_start_again_when_the_clock_is_set_back(sitting):
    set_back_an_hour(sitting)
    assert sitting.seconds_left == 60
    sitting.send("Ana", "pause")
    set_back_an_hour(sitting)
    assert sitting.state()["paused"] == {"until": sitting.now + 600_000, "left": 60_000}


def test_so_do_a_countdown_and_the_wait_for_an_absent_host():
    public, private = Sitting("Ana", "Ben", public=True), Sitting("Ana", "Ben")
    private.disconnect("Ana")
    for sitting in (public, private):
        set_back_an_hour(sitting)
        sitting.wait(30)
    assert (public.state()["phase"], private.name_of("host")) == ("playing", "Ben")


def test_a_pause_keeps_the_time_that_was_left(sitting):
    sitting.wait(20)
    assert sitting.refused("Ben", "pause") == "not_host"
    sitting.send("Ana", "pause")
    sitting.wait(300)
    assert sitting.state()["deadline"] is None
    assert sitting.state()["paused"]["left"] == 40_000
    sitting.send("Ben", "resume")
    assert (sitting.state()["move"], sitting.seconds_left) == (0, 40)


def test_a_pause_ends_by_itself_after_ten_minutes(sitting):
    sitting.send("Ana", "pause")
    assert sitting.refused("Ana", "pause") == "stale"
    sitting.wait(600)
    assert (sitting.state()["paused"], sitting.seconds_left) == (None, 60)


def test_a_move_in_a_pause_leaves_the_next_seat_a_whole_turn(sitting):
    sitting.wait(20)
    sitting.send("Ana", "pause")
    sitting.wait(100)
    sitting.move()
    sitting.wait(100)
    sitting.send("Ana", "resume")
    assert (sitting.state()["move"], sitting.seconds_left) == (1, 60)


def test_a_public_table_cannot_be_paused():
    sitting = Sitting("Ana", "Ben", public=True)
    sitting.send("Ana", "start")
    assert sitting.refused("Ana", "pause") == "not_allowed"


@pytest.mark.parametrize("bluff", [False, True])
def test_a_match_finishes_with_nobody_there(bluff):
    sitting = Sitting("Ana", bluff=bluff)
    sitting.send("Ana", "start", fill=True)
    sitting.disconnect("Ana")
    sitting.wait(3600)
    assert sitting.state()["result"]["reason"] == "old_maid"


def test_a_bot_draws_for_itself_after_thinking():
    sitting = Sitting("Ana")
    sitting.send("Ana", "start", fill=True)
    sitting.play_until(lambda state: state["turn"] != 0)
    assert 0.5 <= sitting.seconds_left <= 1
    sitting.wait(sitting.seconds_left)
    assert (sitting.state()["last"]["by"] != 0, sitting.state()["last"]["auto"]) == (True, False)


def test_bots_wait_for_the_page_of_whoever_asked_for_them():
    sitting = Sitting("Ana")
    for _ in range(3):
        sitting.send("Ana", "add_bot")
    sitting.disconnect("Ana")
    while sitting.state()["turn"] in (None, 0):
        sitting.apply(deal_in_advance)
    sitting.wait(9)
    sitting.connect("Ana")
    assert (sitting.state()["move"], sitting.seconds_left) == (0, 1)


@pytest.mark.parametrize(("seconds_left", "draws"), [(0.1, 0), (4.9, 0), (5, 1)])
def test_whoever_is_only_just_back_from_an_outage_keeps_their_turn(sitting, seconds_left, draws):
    mover, up_since = sitting.name_of("turn"), sitting.now + 50_000
    deadline = sitting.now + 60_000
    sitting.disconnect(mover)
    sitting.now = deadline - round(seconds_left * 1000)
    sitting.connect(mover)
    sitting.now = deadline
    sitting.apply(partial(enforce_deadline, up_since=up_since))
    assert (sitting.state()["move"], sitting.seconds_left) == (draws, 60)


def test_reconnecting_wins_no_time_without_an_outage(sitting):
    mover = sitting.name_of("turn")
    sitting.disconnect(mover)
    sitting.wait(59)
    sitting.connect(mover)
    sitting.wait(1)
    assert sitting.state()["last"]["auto"]
