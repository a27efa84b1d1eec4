from games.engine.chance import order
from games.engine.match import Offer
from games.engine.view import view
from tests.games.engine.positions import position, take

START = position("7H 8H | 7D 8D QS", bluff=True)


def test_the_source_offers_before_the_mover_draws():
    assert (START.step, START.actor, START.turn) == ("offer", 1, 0)
    offered = START.make_offer(1, ["8D", "QS", "7D"], 1)
    assert (offered.step, offered.actor, offered.move) == ("draw", 0, 0)


def test_the_draw_takes_the_card_at_its_place_in_the_offer():
    offered = START.make_offer(1, ["8D", "QS", "7D"], 1)
    draws = [offered.draw(0, place).draws[0] for place in range(3)]
    assert [draw.card for draw in draws] == ["8D", "QS", "7D"]
    assert draws[0].offer == Offer(("8D", "QS", "7D"), 1)


def test_each_draw_needs_a_new_offer():
    match = take(START.make_offer(1, ["8D", "QS", "7D"], 1), "QS")
    assert (match.step, match.actor) == ("offer", 0)


def test_a_single_card_needs_no_offer():
    match = take(START.make_offer(1, ["8D", "QS", "7D"], None), "7D")
    assert (match.step, match.offer) == ("draw", Offer(("8H",)))


def test_an_offer_that_runs_out_of_time_is_the_seeded_fan_with_nothing_raised():
    match = START.time_out()
    assert match.offer == Offer(order(START.seed, "fan:0", START.hands[1]))
    assert match.draws == ()


def test_a_draw_that_runs_out_of_time_takes_the_same_card_however_the_fan_lies():
    fans = (["7D", "8D", "QS"], ["QS", "7D", "8D"])
    one, other = (START.make_offer(1, fan, 0).time_out().draws[0] for fan in fans)
    assert (one.auto, one.card) == (True, other.card)
    assert one.position != other.position


def test_everyone_sees_what_is_raised_but_only_the_source_sees_the_fan():
    offered = START.make_offer(1, ["8D", "QS", "7D"], 2)
    turns = [view(offered, seat).turn for seat in (0, 1, None)]
    assert [turn.raised for turn in turns] == [2, 2, 2]
    assert [turn.fan for turn in turns] == [None, ("8D", "QS", "7D"), None]
