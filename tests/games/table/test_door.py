"""The queue at the door, and who a rematch deals in."""

import pytest

from games.engine.refusal import Refusal
from games.table import door, flow
from tests.games.table.sitting import Sitting


def with_bots(*names, bots, **choices):
    sitting = Sitting(*names, **choices)
    for _ in range(bots):
        sitting.send(names[0], "add_bot")
    return sitting


def test_the_quickest_rematch_deals_in_whoever_asked_during_the_match():
    sitting = Sitting("Ana", "Ben").start()
    sitting.ask("Cy")
    assert sitting.queue == ["Cy"]
    state = sitting.state("Cy")
    assert (state["you"], state["hand"]) == (None, [])
    assert state["your_ids"] == [state["waiting"][0]["id"]]
    sitting.finish().rematch("Ana", "Ben")
    assert (sitting.names, sitting.queue) == (["Ana", "Ben", "Cy"], [])
    assert len(sitting.state("Cy")["hand"]) == sitting.seat("Cy")["cards"] > 0


def test_asking_again_changes_nothing():
    sitting = Sitting("Ana", "Ben").start()
    sitting.ask("Cy")
    before = sitting.table
    for name in ("Cy", "Ana"):
        sitting.ask(name)
    assert sitting.table == before


@pytest.mark.parametrize("deal", ["start", "rematch"])
def test_bots_give_way_at_the_deal_to_those_who_asked_first(deal):
    sitting = with_bots("Ana", bots=2)
    sitting.join("Ben")
    sitting.start()
    for name in ("Cy", "Di", "Ed"):
        sitting.ask(name)
    sitting.finish().send("Ben", "rematch")
    sitting.send("Ana", deal)
    assert (set(sitting.names), sitting.queue) == ({"Ana", "Ben", "Cy", "Di"}, ["Ed"])


def test_a_freed_seat_goes_to_the_head_of_the_queue_and_not_to_a_newcomer():
    sitting = Sitting("Ana", "Ben", "Cy", "Di")
    sitting.ask("Ed")
    sitting.send("Di", "leave")
    sitting.ask("Flo")
    assert (sitting.names[-1], sitting.queue) == ("Ed", ["Flo"])
    assert sitting.state()["phase"] == "lobby"


def test_the_queue_has_a_limit():
    sitting = Sitting("Ana", "Ben").start()
    for number in range(door.MOST_WAITING):
        sitting.ask(f"Guest {number}")
    with pytest.raises(Refusal, match="8 people are waiting") as refusal:
        sitting.ask("Late")
    assert (refusal.value.code, len(sitting.queue)) == ("full", 8)


def test_a_full_public_table_has_no_queue():
    sitting = with_bots("Ana", bots=3, public=True)
    sitting.send("Ana", "forfeit")
    with pytest.raises(Refusal, match="full"):
        sitting.ask("Ben")


def test_one_who_waits_can_give_up_and_the_host_alone_can_turn_one_away():
    sitting = Sitting("Ana", "Ben").start()
    for name in ("Cy", "Di"):
        sitting.ask(name)
    sitting.send("Cy", "leave")
    assert sitting.refused("Cy", "leave") == "not_seated"
    (di,) = sitting.state()["waiting"]
    assert sitting.refused("Ben", "remove", id=di["id"]) == "not_host"
    sitting.send("Ana", "remove", id=di["id"])
    with pytest.raises(Refusal, match="removed you"):
        sitting.ask("Di")
    assert sitting.queue == []


def test_one_who_has_gone_takes_no_bots_place_and_lapses_after_an_hour():
    sitting = with_bots("Ana", bots=3, turn_seconds=0).start()
    sitting.ask("Ben")
    sitting.disconnect("Ben")
    sitting.wait(30)
    sitting.finish().rematch("Ana")
    assert ("Ben" in sitting.names, sitting.queue) == (False, ["Ben"])
    sitting.wait(3600)
    sitting.apply(flow.no_change)
    assert sitting.queue == []


def test_with_nobody_there_to_deal_a_bot_gives_way_at_once():
    sitting = with_bots("Ana", bots=3).lose("Ana")
    sitting.disconnect("Ana")
    sitting.wait(7 * 24 * 3600)
    sitting.ask("Ben")
    assert (sitting.queue, sitting.name_of("host")) == ([], "Ben")


def test_a_guest_in_the_queue_does_not_get_into_a_table_for_accounts():
    sitting = Sitting()
    for name in ("Ana", "Ben", "Cy", "Di"):
        sitting.join(name, account=True)
    sitting.ask("Ed")
    sitting.send("Ana", "configure", accounts_only=True, rules="classic")
    assert (len(sitting.names), sitting.queue) == (4, [])


def test_a_host_who_sat_one_out_has_their_seat_their_score_and_their_table_back():
    sitting = Sitting("Ana", "Ben", "Cy", "Di").lose("Ana")
    sitting.disconnect("Ana")
    sitting.wait(30)
    sitting.rematch("Ben", "Cy", "Di").ask("Ed")
    sitting.connect("Ana")
    state = sitting.state("Ana")
    assert (state["you"], state["your_ids"]) == (None, [state["resting"][0]["id"]])
    assert sitting.name_of("host") == "Ben"
    sitting.send("Ben", "forfeit")
    sitting.rematch("Ben", "Cy", "Di")
    assert (sitting.name_of("host"), sitting.queue) == ("Ana", ["Ed"])
    assert (sitting.seat("Ana")["losses"], sitting.seat("Ana")["cards"] > 0) == (1, True)


def test_with_nobody_else_there_a_vote_waits():
    sitting = Sitting("Ana", "Ben").lose("Ben")
    sitting.disconnect("Ben")
    sitting.wait(30)
    sitting.rematch("Ana").wait(600)
    assert (sitting.state()["phase"], flow.due_at(sitting.table)) == ("finished", None)
    sitting.connect("Ben")
    assert sitting.rematch("Ben").state()["phase"] == "playing"


def test_the_host_reorders_the_seats_and_an_order_from_a_stale_page_is_refused():
    sitting = Sitting("Ana", "Ben", "Cy").lose("Ben")
    order = [sitting.seat(name)["id"] for name in ("Cy", "Ana", "Ben")]
    assert sitting.refused("Ben", "reorder", order=order) == "not_host"
    for _ in range(2):
        sitting.send("Ana", "reorder", order=order)
    assert (sitting.names, sitting.name_of("host")) == (["Cy", "Ana", "Ben"], "Ana")
    for wrong in (order[:2], [*order, order[0]], [order[0]] * 3):
        assert sitting.refused("Ana", "reorder", order=wrong) == "stale"
    assert sitting.start().refused("Ana", "reorder", order=order) == "under_way"


def test_waiting_is_no_vote_by_itself():
    sitting = Sitting("Ana", "Ben").start()
    sitting.ask("Cy")
    sitting.finish()
    for name in ("Ana", "Ben"):
        sitting.disconnect(name)
    sitting.wait(600)
    assert (sitting.state()["matches"], sitting.state()["phase"]) == (1, "finished")


def test_nobody_waits_beside_an_empty_chair_and_its_owner_is_next():
    sitting = Sitting("Ana", "Ben", "Cy", "Di").lose("Ben")
    for name in ("Ed", "Flo"):
        sitting.ask(name)
    sitting.disconnect("Ben")
    sitting.wait(30)
    sitting.rematch("Ana", "Cy", "Di")
    assert (sitting.names, sitting.queue) == (["Ana", "Ed", "Cy", "Di"], ["Ben", "Flo"])
    sitting.connect("Ben")
    sitting.send("Di", "forfeit")
    sitting.send("Di", "leave")
    assert (sitting.seat("Ben")["losses"], sitting.queue) == (1, ["Flo"])


@pytest.fixture
def displaced():
    """Ben has been away for a week, and Ed, who came late, is playing in his seat."""
    sitting = Sitting("Ana", "Ben", "Cy", "Di", turn_seconds=0).lose("Ana")
    sitting.disconnect("Ben")
    sitting.wait(7 * 24 * 3600)
    sitting.ask("Ed")
    return sitting.rematch("Ana", "Cy", "Di")


def test_someone_whose_seat_was_given_away_heads_the_queue_all_evening(displaced):
    assert displaced.names == ["Ana", "Ed", "Cy", "Di"]
    displaced.finish().wait(5 * 3600)
    displaced.ask("Flo")
    waiting = [(each["name"], each["connected"]) for each in displaced.state()["waiting"]]
    assert waiting == [("Ben", False), ("Flo", True)]
    displaced.connect("Ben")
    displaced.send("Ed", "leave")
    assert (displaced.names[-1], displaced.queue) == ("Ben", ["Flo"])


def test_after_the_evening_they_still_have_the_table_in_their_list(displaced):
    displaced.finish().wait(6 * 3600)
    displaced.apply(flow.no_change)
    assert displaced.queue == []
    assert displaced.table.is_on_list_of(displaced.person("Ben").player)
