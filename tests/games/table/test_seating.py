import pytest

from tests.games.table.sitting import Sitting


def test_seats_are_in_joining_order_and_the_first_is_host():
    sitting = Sitting("Ana", "Ben", "Cy")
    assert sitting.names == ["Ana", "Ben", "Cy"]
    assert sitting.name_of("host") == "Ana"
    assert sitting.state("Cy")["you"] == 2


def test_joining_twice_changes_nothing():
    sitting = Sitting("Ana", "Ben")
    before = sitting.table
    sitting.join("Ben")
    assert sitting.table == before


def test_a_fifth_friend_fits_once_the_host_switches_to_classic():
    sitting = Sitting("Ana", "Ben", "Cy", "Di")
    assert sitting.join_refused("Ed") == "full"
    assert sitting.refused("Ana", "add_bot") == "full"
    sitting.send("Ana", "configure", rules="classic")
    sitting.join("Ed")
    assert len(sitting.names) == 5
    assert sitting.refused("Ana", "configure", rules="standard") == "too_many_seats"


def test_people_join_between_matches_and_not_during_one():
    sitting = Sitting("Ana", "Ben").start()
    assert sitting.join_refused("Cy") == "under_way"
    sitting.finish().join("Cy")
    assert sitting.seat("Cy")["cards"] is None
    assert sitting.state("Cy")["hand"] == []


def test_equal_names_are_told_apart_and_an_account_keeps_its_own():
    sitting = Sitting(rules="classic")
    sitting.join("first", called="Ana")
    sitting.join("second", called="ANA")
    sitting.join("third", called="Ana (2)")
    sitting.join("account", called="ana", account=True)
    assert sitting.names == ["Ana (2)", "ANA (3)", "Ana (2) (2)", "ana"]


def test_seven_bots_are_seven_characters():
    sitting = Sitting("Ana", rules="classic")
    for _ in range(7):
        sitting.send("Ana", "add_bot")
    assert len({seat["avatar"] for seat in sitting.state()["seats"]}) == 8


def test_a_bot_is_of_the_level_asked_for():
    sitting = Sitting("Ana")
    sitting.send("Ana", "add_bot", level="sharp")
    sitting.send("Ana", "add_bot")
    assert [seat["level"] for seat in sitting.state()["seats"]] == [None, "sharp", "novice"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("add_bot", {}), ("remove", {"id": "x"}), ("configure", {}), ("start", {}), ("readmit", {})],
)
def test_only_the_host_arranges_the_table_and_only_between_matches(kind, fields):
    sitting = Sitting("Ana", "Ben")
    assert sitting.refused("Ben", kind, **fields) == "not_host"
    assert sitting.refused("a watcher", kind, **fields) == "not_seated"
    assert sitting.start().refused("Ana", kind, **fields) == "under_way"


def test_nobody_plays_alone_but_bots_can_make_up_the_four():
    sitting = Sitting("Ana")
    assert sitting.refused("Ana", "start") == "too_few_seats"
    sitting.send("Ana", "start", fill=True)
    assert (sitting.state()["phase"], len(sitting.names)) == ("playing", 4)


@pytest.mark.parametrize(
    "option", [{"rules": "poker"}, {"turn_seconds": 7}, {"accounts_only": True}]
)
def test_an_option_that_does_not_fit_is_refused(option):
    assert Sitting("Ana").refused("Ana", "configure", **option) == "bad_option"


def test_configuring_one_option_keeps_the_others():
    sitting = Sitting("Ana", bluff=True)
    sitting.send("Ana", "configure", turn_seconds=15)
    assert (sitting.state()["bluff"], sitting.state()["turn_seconds"]) == (True, 15)


def test_a_removed_person_stays_out_until_readmitted():
    sitting = Sitting("Ana", "Ben")
    sitting.send("Ana", "remove", id=sitting.seat("Ben")["id"])
    assert sitting.state("Ben")["you"] is None
    assert sitting.join_refused("Ben") == "barred"
    sitting.send("Ana", "readmit")
    sitting.join("Ben")
    assert sitting.names == ["Ana", "Ben"]


def test_removing_a_seat_that_is_not_there_is_refused():
    assert Sitting("Ana").refused("Ana", "remove", id="gone") == "no_such_seat"


def test_a_safe_seat_leaves_freely_keeps_its_number_and_still_wins():
    sitting = Sitting("Ana", "Ben", "Cy", "Di").start()
    assert sitting.refused("Ana", "leave") == "holding_cards"
    sitting.play_until(lambda state: any(seat["cards"] == 0 for seat in state["seats"]))
    safe = next(seat["name"] for seat in sitting.state()["seats"] if seat["cards"] == 0)
    assert sitting.refused(safe, "forfeit") == "no_cards"
    sitting.send(safe, "leave")
    assert sitting.seat(safe)["left"]
    assert sitting.finish().names == ["Ana", "Ben", "Cy", "Di"]
    assert sitting.state()["result"]["name"] != safe
    assert safe not in sitting.start().names


def test_the_result_outlasts_the_losers_seat():
    sitting = Sitting("Ana", "Ben", "Cy").start()
    sitting.move()
    sitting.send("Ana", "forfeit")
    bens_hand = sitting.state("Ben")["hand"]
    sitting.send("Ana", "leave")
    state = sitting.state("Ben")
    assert (state["result"]["loser"], state["result"]["name"]) == (0, "Ana")
    assert (state["you"], state["hand"], state["log"]) == (0, bens_hand, [])


def test_the_host_may_choose_a_bot_even_twice():
    sitting = Sitting("Ana")
    for _ in range(2):
        sitting.send("Ana", "add_bot", bot="quill")
    assert sitting.table.avatars[1:] == ["bot-quill"] * 2
    assert len(set(sitting.names)) == 3


@pytest.mark.parametrize(
    "choice", [{"bot": "stranger"}, {"bot": ""}, {"bot": "pip", "level": "sharp"}]
)
def test_only_a_bot_of_the_cast_can_be_added(choice):
    assert Sitting("Ana").refused("Ana", "add_bot", **choice) == "bad_option"


def test_a_seat_keeps_its_place_when_others_come_and_go():
    sitting = Sitting("Ana", "Ben", "Cy").start()
    assert [seat["place"] for seat in sitting.state()["seats"]] == [None] * 3
    sitting.send("Ana", "forfeit")
    sitting.send("Ana", "leave")
    sitting.send("Ben", "add_bot")
    state = sitting.state()
    assert state["result"]["places"] == [3, 1, 1]
    assert [seat["place"] for seat in state["seats"]] == [1, 1, None]
