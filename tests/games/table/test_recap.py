import pytest

from games.engine.view import LOG_LENGTH
from games.table import finger, journal
from games.table.finger import Finger
from games.table.play import play_out
from tests.games.table.sitting import Sitting

DAY = 86_400


def after_an_offer(*names, turn_seconds=DAY, **choices):
    """The sitting, who has offered, and who is to draw."""
    sitting = Sitting(*names, turn_seconds=turn_seconds, bluff=True, **choices).start()
    sitting.move()
    return sitting, sitting.name_of("source"), sitting.name_of("turn")


def kinds(sitting, name):
    return [each.get("emote", "draw") for each in sitting.state(name)["recap"]]


@pytest.mark.parametrize("turn_seconds", [DAY, 0])
def test_it_has_what_the_other_did_since_ones_own_move_in_order(turn_seconds):
    sitting, source, mover = after_an_offer("Ana", "Ben", turn_seconds=turn_seconds)
    fan = sitting.state(source)["fan"]
    sitting.send(source, "react", emote="smirk")
    assert (kinds(sitting, source), kinds(sitting, mover)) == ([], ["smirk"])
    sitting.send(mover, "react", emote="think")
    sitting.send(mover, "draw", **sitting.this_move(), index=1)
    sitting.send(mover, "react", emote="gasp")
    assert (kinds(sitting, source), kinds(sitting, mover)) == (["think", "draw", "gasp"], [])
    draw = sitting.state(source)["recap"][1]
    assert (draw["fan"], draw["size"], draw["raised"]) == (fan, len(fan), 0)
    assert (draw["index"], draw["card"]) == (1, fan[1])
    assert draw["maids"] == [card for card in fan if card == "QS"]


def test_only_a_move_clears_it_so_an_open_tab_loses_nobody_anything():
    sitting, source, mover = after_an_offer("Ana", "Ben")
    sitting.visit(mover).disconnect(source)
    sitting.connect(source)
    assert kinds(sitting, source) == ["draw"]
    sitting.move()
    assert kinds(sitting, source) == []


def test_a_third_seat_sees_neither_fan_nor_card_and_a_watcher_nothing():
    sitting, source, mover = after_an_offer("Ana", "Ben", "Cy")
    (third,) = {"Ana", "Ben", "Cy"} - {source, mover}
    sitting.move()
    (draw,) = sitting.state(third)["recap"]
    assert (draw["fan"], draw["card"], draw["maids"], draw["raised"]) == (None, None, [], 0)
    assert sitting.state()["recap"] == []


def test_a_draw_that_the_clock_made_is_news_to_its_own_seat_but_not_the_others_fan():
    sitting, _, mover = after_an_offer("Ana", "Ben")
    sitting.wait(DAY)
    (draw,) = sitting.state(mover)["recap"]
    assert (draw["auto"], draw["trail"], draw["fan"]) == (True, [], None)


def test_the_last_draw_waits_with_the_result_and_a_parting_reaction_outlasts_the_deal():
    sitting, *_ = after_an_offer("Ana", "Ben")
    last = sitting.finish().names[sitting.state()["last"]["by"]]
    (other,) = {"Ana", "Ben"} - {last}
    assert kinds(sitting, other) == ["draw"]
    sitting.rematch(other).send(last, "react", emote="clap")
    assert sitting.rematch(last).state()["phase"] == "playing"
    assert kinds(sitting, other) == ["clap"]


def test_someone_who_sits_down_later_is_not_shown_earlier_reactions():
    sitting, *_ = after_an_offer("Ana", "Ben")
    sitting.finish().send("Ana", "react", emote="clap")
    sitting.join("Cy")
    assert kinds(sitting, "Cy") == []
    assert kinds(sitting.start(), "Cy") == []


def test_a_live_table_keeps_nothing():
    sitting, source, _ = after_an_offer("Ana", "Ben", turn_seconds=60)
    sitting.move()
    assert (sitting.table.journal, kinds(sitting, source)) == ((), [])


def test_reactions_crowd_out_no_draw_and_the_journal_is_bounded():
    sitting, *_ = after_an_offer("Ana", "Ben", "Cy", "Di")
    for _ in range(2 * LOG_LENGTH + 2):
        sitting.move()
        for emote in ("gasp", "laugh", "phew"):
            sitting.send("Ana", "react", emote=emote)
    assert len(sitting.table.journal) == LOG_LENGTH + journal.MOST_REACTIONS
    assert [each.emote for each in sitting.table.journal[-2:]] == ["laugh", "phew"]


def test_a_match_that_is_played_out_at_once_still_has_a_state():
    sitting, source, _ = after_an_offer("Ana", "Ben", "Cy", "Di")
    sitting.apply(play_out)
    assert sitting.state(source)["phase"] == "finished"


def test_a_trail_is_each_stop_of_this_move_and_how_long_it_lasted():
    hand = Finger().at("m", 0, 5, 0)
    for position, now in [(None, 0), (1, 100), (1, 200), (2, 400), (None, 450), (0, 60_000)]:
        hand = hand.at("m", 1, position, now)
    assert hand.trail("m", 1, 60_700) == ((1, 300), (2, 50), (None, 2_000), (0, 700))
    assert hand.trail("m", 2, 60_700) == hand.trail("another", 1, 60_700) == ()


def test_a_trail_keeps_only_its_end():
    hand = Finger()
    for stop in range(100):
        hand = hand.at("m", 0, stop % 7, stop)
    trail = hand.trail("m", 0, 100)
    assert (len(trail), trail[-1]) == (finger.MOST_STOPS, (99 % 7, 1))
