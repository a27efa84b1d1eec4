from functools import partial

import pytest

from games.table import flow, people
from games.table.kinds import Public
from games.table.play import enforce_deadline
from tests.games.table.sitting import Sitting

HOUR, DAY = 3_600, 86_400


def slow(*names, seconds=DAY, **choices):
    return Sitting(*names, turn_seconds=seconds, bluff=True, **choices)


def pair(**choices):
    """A match for two, who have both gone offline."""
    sitting = slow("Ana", "Ben", for_two=True, **choices)
    sitting.disconnect("Ana")
    sitting.disconnect("Ben")
    return sitting


def strangers():
    sitting = pair()
    sitting.table = sitting.table.but(kind=Public())
    return sitting


def other(name):
    return "Ben" if name == "Ana" else "Ana"


def test_a_table_for_two_deals_when_the_second_sits_though_the_first_is_long_gone():
    sitting = slow("Ana", for_two=True)
    sitting.disconnect("Ana")
    sitting.wait(3 * DAY)
    sitting.join("Ben")
    state = sitting.state()
    assert (state["phase"], sitting.names, state["max_seats"]) == ("playing", ["Ana", "Ben"], 2)
    assert (state["slow"], state["by_turns"], state["for_two"]) == (True, True, True)


def test_a_table_for_two_has_no_third_seat():
    sitting = slow("Ana", "Ben", for_two=True)
    sitting.send("Ana", "forfeit")
    assert sitting.join_refused("Cy") == sitting.refused("Ana", "add_bot") == "full"
    sitting.send("Ana", "configure", turn_seconds=60)
    sitting.join("Cy")
    assert sitting.refused("Ana", "configure", turn_seconds=DAY) == "too_many_seats"


def test_a_larger_table_deals_everyone_in_when_its_host_says():
    sitting = slow("Ana", "Ben", "Cy")
    for name in ("Ana", "Ben", "Cy"):
        sitting.disconnect(name)
    sitting.wait(2 * DAY)
    sitting.connect("Ben")
    assert (sitting.state()["phase"], sitting.name_of("host")) == ("lobby", "Ana")
    assert flow.due_at(sitting.table) is None
    sitting.connect("Ana")
    assert sitting.start().names == ["Ana", "Ben", "Cy"]


@pytest.mark.parametrize("seconds", [DAY, 3 * DAY])
def test_an_offer_and_a_draw_each_have_the_whole_limit(seconds):
    sitting = pair(seconds=seconds)
    assert (sitting.state()["step"], sitting.seconds_left) == ("offer", seconds)
    sitting.visit(sitting.awaited)
    assert (sitting.state()["step"], sitting.seconds_left) == ("draw", seconds)


def test_nobody_can_pause_hurry_or_shorten_the_clock():
    sitting = pair()
    waiting = other(sitting.awaited)
    sitting.wait(HOUR)
    sitting.connect(waiting)
    sitting.table = sitting.table.but(owner=sitting.seat(waiting)["id"])
    assert sitting.refused(waiting, "pause") == sitting.refused(waiting, "hurry") == "not_allowed"
    assert sitting.refused(waiting, "start_clock") == "stale"


def test_a_missed_turn_is_made_automatically_and_nobody_is_away():
    sitting = pair()
    sitting.visit(sitting.awaited)
    late = sitting.awaited
    sitting.wait(DAY)
    assert sitting.state()["last"]["auto"]
    assert (sitting.seat(late)["away"], sitting.seat(late)["misses"]) == (False, 1)
    assert sitting.seconds_left == DAY


def test_a_second_miss_forfeits_among_strangers_even_with_a_tab_that_reconnects():
    sitting = strangers()
    first = sitting.table.seats[sitting.table.play.match.actor].person.name
    sitting.connect(first)
    sitting.move()
    late = sitting.table.play.match.actor
    sitting.wait(DAY)
    sitting.connect(other(first))
    sitting.send(other(first), "back")
    sitting.wait(DAY)
    result = sitting.table.play.match.result
    assert (result.loser, result.reason) == (late, "forfeit")
    assert result.played_out_loser is not None
    assert sitting.state()["reveal"]["timed_out"]


def test_a_move_between_two_misses_forgives_the_first():
    sitting = pair()
    sitting.visit(sitting.awaited)
    late = sitting.awaited
    sitting.wait(DAY)
    assert sitting.visit(late).seat(late)["misses"] == 0


def stopped():
    sitting = pair()
    sitting.visit(sitting.awaited)
    sitting.wait(2 * DAY)
    return sitting


def test_a_second_miss_among_friends_stops_the_clock_until_they_return():
    sitting = stopped()
    late, match = sitting.awaited, sitting.table.play.match
    assert (match.move, sitting.seat(late)["dormant"], flow.due_at(sitting.table)) == (
        1,
        True,
        None,
    )
    sitting.wait(30 * DAY)
    sitting.connect(other(late))
    assert (sitting.state()["deadline"], sitting.state(other(late))["offer_clock_at"]) == (
        None,
    ) * 2
    sitting.connect(late)
    assert (sitting.seconds_left, sitting.seat(late)["dormant"]) == (DAY, False)
    sitting.wait(30 * DAY)
    assert sitting.table.play.match == match


def test_not_even_the_host_can_put_off_a_loss_by_stopping_the_clock():
    sitting = stopped()
    late = sitting.awaited
    sitting.table = sitting.table.but(owner=sitting.seat(late)["id"])
    sitting.connect(other(late))
    while sitting.state()["phase"] == "playing":
        if sitting.awaited == late:
            sitting.send(other(late), "hurry")
        else:
            sitting.move()
    assert sitting.state()["result"]["reason"] == "old_maid"


@pytest.mark.parametrize("make", [pair, strangers, stopped])
def test_a_deleted_players_cards_are_played_at_once(make):
    sitting = make()
    gone = sitting.table.seats[sitting.table.play.match.actor].person
    sitting.apply(lambda table, moment: people.forget(table, gone.player))
    sitting.connect(other(gone.name))
    while (play := sitting.table.under_way) is not None:
        assert sitting.table.seats[play.match.actor].sockets or sitting.seconds_left <= 5
        sitting.move()
    assert sitting.state()["result"]["reason"] == "old_maid"


def test_a_rematch_waits_for_every_vote_however_far_apart_and_keeps_the_score():
    sitting = pair()
    sitting.connect("Ana")
    sitting.send("Ana", "forfeit")
    sitting.rematch("Ana").disconnect("Ana")
    sitting.wait(5 * DAY)
    sitting.connect("Ben")
    assert (sitting.state()["phase"], sitting.seat("Ana")["voted"]) == ("finished", True)
    assert sitting.rematch("Ben").state()["phase"] == "playing"
    assert [sitting.seat(name)["losses"] for name in ("Ana", "Ben")] == [1, 0]


@pytest.mark.parametrize("account", [True, False])
def test_a_match_is_ranked_if_every_seat_was_an_account_online_or_not(account):
    sitting = slow(for_two=True)
    sitting.join("Ana", account=account)
    sitting.disconnect("Ana")
    sitting.join("Ben", account=True)
    assert sitting.table.play.all_accounts_present == account


def test_an_open_seat_waits_seven_days_and_nothing_about_it_can_be_changed():
    sitting = slow("Ana", for_two=True, public=True)
    state = sitting.state()
    assert (state["open_until"], state["offer_bots_at"]) == (sitting.now + 7 * DAY * 1000, None)
    frames = {"add_bot": {}, "start": {}, "configure": {"bluff": False}, "add_local": {"name": "C"}}
    assert {sitting.refused("Ana", kind, **it) for kind, it in frames.items()} == {"not_allowed"}
    sitting.disconnect("Ana")
    sitting.wait(7 * DAY - 1)
    assert sitting.table.is_open_seat
    sitting.wait(1)
    assert (sitting.table.is_open_seat, sitting.names) == (False, [])


def test_a_seat_that_a_stranger_has_left_is_not_open_again():
    sitting = strangers()
    sitting.connect("Ben")
    sitting.send("Ben", "forfeit")
    sitting.send("Ben", "leave")
    assert (sitting.table.is_open_seat, sitting.table.open_to_strangers) == (False, False)
    assert sitting.join_refused("Cy") == "not_allowed"


def test_a_listed_table_cannot_be_made_slow_nor_a_slow_one_listed():
    listed = Sitting("Ana", public=True)
    assert listed.refused("Ana", "configure", turn_seconds=DAY) == "bad_option"
    assert slow("Ana").refused("Ana", "configure", public=True) == "bad_option"


def test_the_time_lost_to_outages_is_given_back_once():
    sitting = pair()
    began, match = sitting.now, sitting.table.play.match
    hours = [(-5, 2), (10, 13)]
    outages = [(began + down * HOUR * 1000, began + back * HOUR * 1000) for down, back in hours]
    sitting.now += DAY * 1000
    sitting.apply(partial(enforce_deadline, outages=outages))
    assert (sitting.table.play.match, sitting.seconds_left) == (match, 5 * HOUR)
    sitting.now += 5 * HOUR * 1000
    sitting.apply(partial(enforce_deadline, outages=outages))
    assert sitting.table.play.match != match


def test_a_clock_that_is_set_back_lengthens_no_wait_beyond_its_limit():
    match, seat = pair(), slow("Ana", for_two=True, public=True)
    for sitting in (match, seat):
        sitting.now -= 400 * DAY * 1000
        sitting.apply(flow.no_change)
    assert match.seconds_left == DAY
    assert seat.state()["open_until"] == seat.now + 7 * DAY * 1000
