"""Several people on one device, and a child who cannot read."""

import re

import pytest

from games.table import people
from tests.games.table.sitting import Sitting


def family(**choices):
    """Ana and Mia share a tablet, and Ben has a phone."""
    sitting = Sitting("Ana", "Ben", **choices)
    sitting.send("Ana", "add_local", name="Mia")
    return sitting


@pytest.mark.parametrize("bluff", [False, True])
def test_one_socket_plays_both_seats_and_no_frame_holds_two_hands(bluff):
    sitting = family(bluff=bluff, rules="pictures")
    sitting.send("Ana", "add_bot")
    sitting.start()
    assert (sitting.state("Ana")["yours"], sitting.state("Ben")["yours"]) == ([0, 2], [1])
    while play := sitting.table.under_way:
        for number in (0, 2):
            sitting.send("Ana", "look", seat=number)
            state = sitting.state("Ana")
            assert (state["you"], set(state["hand"])) == (number, set(play.match.hands[number]))
            handled = {d.card for d in play.match.draws if number in (d.by, d.source)}
            may_know = {*state["hand"], *play.match.discards[number], *handled}
            assert set(re.findall(r"'(OM|[a-z]+-[12])'", str(state))) <= may_know
        sitting.move()
    assert sitting.table.play.match.move > 5


def test_a_move_is_the_seats_that_the_socket_has_turned_to():
    sitting = family().start().play_until(lambda state: state["turn"] == 2)
    sitting.send("Ana", "look", seat=0)
    assert sitting.refused("Ana", "draw", **sitting.this_move(), index=0) == "not_your_turn"
    sitting.send("Ana", "look", seat=2)
    sitting.send("Ana", "draw", **sitting.this_move(), index=0)
    assert sitting.state()["last"]["by"] == 2


@pytest.mark.parametrize(("name", "seat"), [("Ana", 1), ("Ana", -1), ("Ana", 9), ("Ben", 2)])
def test_nobody_looks_at_anothers_seat(name, seat):
    sitting = family().start()
    assert sitting.refused(name, "look", seat=seat) == "not_allowed"
    assert sitting.refused("a watcher", "look", seat=seat) == "not_seated"


def test_a_local_is_added_once_between_matches_and_where_there_is_room():
    sitting = family()
    assert sitting.refused("Ana", "add_local", name="MIA") == "bad_option"
    assert sitting.refused("a watcher", "add_local", name="Zoe") == "not_seated"
    sitting.send("Ben", "add_local", name="Mia")
    assert sitting.names == ["Ana", "Ben", "Mia", "Mia (2)"]
    assert sitting.refused("Ana", "add_local", name="Zoe") == "full"
    assert sitting.start().refused("Ana", "add_local", name="Zoe") == "under_way"


def test_a_device_votes_once_and_is_the_host_whichever_seat_it_shows():
    sitting = family().lose("Mia")
    assert sitting.state("Ana")["you"] == 2
    sitting.send("Ana", "add_bot")
    assert sitting.rematch("Ana", "Ben").state()["phase"] == "playing"


def test_locals_go_with_their_keeper_and_are_never_the_host():
    sitting = family().lose("Mia")
    sitting.disconnect("Ana")
    sitting.wait(30)
    assert (sitting.seat("Mia")["connected"], sitting.name_of("host")) == (False, "Ben")
    sitting.connect("Ana")
    assert sitting.refused("Ben", "leave", id=sitting.seat("Mia")["id"]) == "not_allowed"
    sitting.send("Ana", "leave", id=sitting.seat("Ana")["id"])
    assert (sitting.names, sitting.name_of("owner")) == (["Ben"], "Ben")


def test_a_local_who_comes_back_has_the_same_face_score_and_help():
    sitting = family()
    sitting.send("Ana", "picture_help", id=sitting.seat("Mia")["id"], on=True)
    before = sitting.lose("Mia").seat("Mia")
    sitting.send("Ana", "leave", id=before["id"])
    assert sitting.names == ["Ana", "Ben"]
    sitting.send("Ana", "add_local", name="mia")
    kept = ("avatar", "losses", "picture_help")
    assert [sitting.seat("Mia")[each] for each in kept] == [before["avatar"], 1, True]


def test_strangers_do_not_learn_a_locals_name():
    sitting = family()
    sitting.send("Ana", "configure", public=True)
    assert "Mia" not in str(sitting.state())


def test_the_clock_plays_out_the_hands_of_a_deleted_players_device():
    sitting = family(turn_seconds=0).start()
    sitting.apply(lambda table, _: people.forget(table, sitting.person("Ana").player))
    assert "Mia" not in str(sitting.table)
    assert sitting.finish().table.play.shared_device


def helped():
    sitting = family(seed=3)
    sitting.send("Ana", "picture_help", id=sitting.seat("Mia")["id"], on=True)
    return sitting.start()


def test_a_childs_device_has_no_clock_and_the_others_keep_theirs():
    sitting, timed = helped(), {}
    while (state := sitting.state())["phase"] == "playing":
        timed[sitting.name_of("turn")] = state["deadline"] is not None
        sitting.move()
    assert timed == {"Ana": False, "Ben": True, "Mia": False}


def test_the_switch_cannot_hold_a_table_up_for_good():
    sitting = helped().play_until(lambda state: state["turn"] == 2)
    assert sitting.refused("Ben", "start_clock") == "not_allowed"
    sitting.wait(60)
    assert sitting.refused("Ana", "start_clock") == "not_allowed"
    sitting.send("Ben", "start_clock")
    assert sitting.seconds_left == 60


def test_a_pause_on_a_childs_turn_is_shown():
    sitting = helped().play_until(lambda state: state["turn"] == 2)
    sitting.send("Ana", "pause")
    assert sitting.state()["paused"]["until"] == sitting.now + 600_000


def test_the_switch_is_its_own_devices_and_for_private_tables():
    sitting = family()
    mia = sitting.seat("Mia")["id"]
    assert sitting.refused("Ben", "picture_help", id=mia, on=True) == "not_allowed"
    sitting.send("Ben", "picture_help", on=True)
    sitting.send("Ana", "configure", public=True)
    assert sitting.refused("Ana", "picture_help", on=True) == "not_allowed"
    sitting.send("Ana", "start")
    assert sitting.play_until(lambda state: state["turn"] == 1).seconds_left == 60
