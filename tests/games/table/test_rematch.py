import pytest

from games.engine.refusal import Refusal
from games.table import seating
from tests.games.table.sitting import Sitting


@pytest.fixture
def sitting():
    return Sitting("Ana", "Ben", "Cy").start().finish()


def test_the_last_vote_deals(sitting):
    first = sitting.state()
    for name in ("Ana", "Ana", "Ben"):
        sitting.send(name, "rematch")
    assert sitting.state()["phase"] == "finished"
    sitting.send("Cy", "rematch", match=first["match"])
    second = sitting.state()
    assert (second["phase"], second["move"]) == ("playing", 0)
    assert second["match"] != first["match"]
    assert second["commitment"] != first["commitment"]
    assert not any(seat["voted"] for seat in second["seats"])


@pytest.mark.parametrize("goes_first", [True, False])
def test_someone_who_closes_the_page_without_voting_is_left_out(sitting, goes_first):
    if goes_first:
        sitting.disconnect("Cy")
    sitting.rematch("Ana", "Ben").disconnect("Cy")
    sitting.wait(9)
    assert sitting.state()["phase"] == "finished"
    sitting.wait(1)
    assert (sitting.state()["phase"], sitting.names) == ("playing", ["Ana", "Ben"])
    assert sitting.seat("Cy")["cards"] is None


@pytest.mark.parametrize(("seconds", "dealt"), [(29, True), (30, False)])
def test_a_vote_keeps_an_offline_seat_in_for_thirty_seconds(sitting, seconds, dealt):
    sitting.rematch("Cy").disconnect("Cy")
    sitting.wait(seconds)
    sitting.rematch("Ana", "Ben")
    assert (sitting.state()["phase"], "Cy" in sitting.names) == ("playing", dealt)


def test_no_countdown_begins_for_a_match_that_would_lack_its_second_player():
    sitting = Sitting("Ana", "Ben").lose("Ben").rematch("Ana")
    sitting.disconnect("Ben")
    assert sitting.state()["starts_at"] is None
    sitting.wait(600)
    assert (sitting.state()["phase"], sitting.state()["matches"]) == ("finished", 1)


@pytest.mark.parametrize(("seconds", "dealt"), [(2, True), (3, False), (7 * 24 * 3600, False)])
def test_the_hosts_deal_allows_for_a_reload_and_no_more(sitting, seconds, dealt):
    sitting.disconnect("Cy")
    sitting.wait(seconds)
    assert ("Cy" in sitting.start().names) == dealt


@pytest.mark.parametrize(("seconds", "dealt"), [(3599, True), (3600, False)])
def test_the_first_deal_waits_an_hour_for_a_locked_phone(seconds, dealt):
    sitting = Sitting("Ana", "Ben", "Cy")
    sitting.disconnect("Cy")
    sitting.wait(seconds)
    assert ("Cy" in sitting.start().names) == dealt


def test_the_host_is_told_when_there_is_nobody_to_deal_to(sitting):
    for name in ("Ben", "Cy"):
        sitting.disconnect(name)
    sitting.wait(60)
    with pytest.raises(Refusal, match="Nobody else is online"):
        sitting.start()


def test_a_reload_does_not_cast_a_vote_but_going_away_does_not_block_one(sitting):
    sitting.send("Ana", "rematch")
    sitting.send("Ben", "rematch")
    sitting.disconnect("Cy")
    sitting.wait(9)
    sitting.connect("Cy")
    sitting.wait(60)
    assert sitting.state()["phase"] == "finished"
    sitting.disconnect("Cy")
    sitting.wait(10)
    assert sitting.state()["phase"] == "playing"


def test_an_empty_room_deals_nothing(sitting):
    sitting.send("Ana", "rematch")
    for name in ("Ana", "Ben", "Cy"):
        sitting.disconnect(name)
    sitting.wait(600)
    assert sitting.state()["matches"] == 1


def test_new_options_clear_the_votes(sitting):
    sitting.send("Ben", "rematch")
    sitting.send("Ana", "configure", rules="pictures")
    assert not sitting.seat("Ben")["voted"]


def test_what_names_an_old_match_does_not_touch_the_new_one(sitting):
    old = sitting.state()["match"]
    sitting.start()
    assert sitting.refused("Ana", "forfeit", match=old) == "stale"
    assert sitting.refused(sitting.name_of("turn"), "draw", match=old, move=0, index=0) == "stale"
    assert sitting.finish().refused("Ana", "rematch", match=old) == "stale"


def test_there_is_no_rematch_before_a_match():
    assert Sitting("Ana", "Ben").refused("Ana", "rematch") == "not_playing"


def test_the_loser_wears_the_bonnet_through_the_next_match_and_is_tallied():
    sitting = Sitting("Ana", "Ben")
    for loser in ("Ana", "Ana", "Ben"):
        sitting.start().send(loser, "forfeit")
    seats = sitting.start().state()["seats"]
    assert [(seat["losses"], seat["bonnet"]) for seat in seats] == [(2, False), (1, True)]


def test_a_vote_does_not_outlive_the_only_opponent():
    sitting = Sitting("Ana", "Ben").start().finish()
    sitting.send("Ana", "rematch")
    sitting.send("Ben", "leave")
    assert sitting.refused("Ana", "rematch") == "too_few_seats"
    sitting.send("Ana", "add_bot")
    assert sitting.state()["phase"] == "finished"


def test_a_newcomer_has_ten_seconds_to_load_the_page(sitting):
    sitting.join("Di")
    sitting.send("Ana", "rematch")
    sitting.send("Ben", "rematch")
    sitting.send("Cy", "rematch")
    sitting.disconnect("Di")
    sitting.wait(9)
    assert sitting.state()["phase"] == "finished"
    sitting.wait(1)
    assert sitting.state()["phase"] == "playing"


def test_bots_fill_the_seats_of_four_who_went_safe_and_left():
    sitting = Sitting("A", "B", "C", "D", "E", "F", rules="classic").start()
    for seat in sitting.table.seats[:4]:
        sitting.apply(lambda table, _, seat=seat: seating.vacate(table, seat))
    sitting.finish().send("E", "start", fill=True)
    state = sitting.state("E")
    assert (state["phase"], state["you"], len(state["seats"])) == ("playing", 0, 4)
