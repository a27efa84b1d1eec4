from contextlib import contextmanager

import pytest

from games.engine.match import MatchState
from games.engine.refusal import Code, Refusal
from games.engine.rulesets import RULESETS
from tests.games.engine.positions import position, seed_of, take

BLIND = position("7H 8H | 7D QS | 8D | ")
BLUFF = position("7H 8H | 7D QS | 8D | ", bluff=True)
OFFERED = BLUFF.make_offer(1, ["QS", "7D"], None)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code is code
    assert str(caught.value.message).endswith(".")


@pytest.mark.parametrize(
    ("rules", "most"),
    {
        "standard": 4,
        "classic": 8,
        "pictures": 6,
        "babanuki": 8,
        "jijinuki": 8,
        "black_peter": 8,
    }.items(),
)
def test_too_few_or_too_many_seats(rules, most):
    assert len(MatchState.start(RULESETS[rules], most, seed_of(0)).hands) == most
    with refused(Code.TOO_MANY_SEATS):
        MatchState.start(RULESETS[rules], most + 1, seed_of(0))
    with refused(Code.TOO_FEW_SEATS):
        MatchState.start(RULESETS[rules], 1, seed_of(0))


@pytest.mark.parametrize("seat", [1, 2, 3, 4, -4])
def test_a_draw_out_of_turn(seat):
    with refused(Code.NOT_YOUR_TURN):
        BLIND.draw(seat, 0)


@pytest.mark.parametrize("match", [BLIND, OFFERED], ids=["blind", "bluff"])
@pytest.mark.parametrize("place", [-1, 2, 10**30])
def test_a_draw_from_outside_the_fan(match, place):
    with refused(Code.BAD_INDEX):
        match.draw(0, place)


def test_a_draw_before_the_offer():
    with refused(Code.WRONG_STEP):
        BLUFF.draw(0, 0)


def test_an_offer_in_blind_play():
    with refused(Code.WRONG_STEP):
        BLIND.make_offer(1, ["7D", "QS"], None)


@pytest.mark.parametrize("seat", [0, 2, 3])
def test_an_offer_from_anyone_but_the_source(seat):
    with refused(Code.NOT_YOUR_TURN):
        BLUFF.make_offer(seat, BLUFF.hands[seat], None)


def test_a_second_offer():
    with refused(Code.STALE):
        OFFERED.make_offer(1, ["7D", "QS"], 0)


@pytest.mark.parametrize("fan", ["", "7D", "7D 7D", "7D QS QS", "7D 8D", "7D QS 8D", "7d qs"])
def test_an_offer_that_is_not_exactly_the_hand(fan):
    with refused(Code.BAD_OFFER):
        BLUFF.make_offer(1, fan.split(), None)


@pytest.mark.parametrize("raised", [-1, 2])
def test_raising_a_card_that_is_not_there(raised):
    with refused(Code.BAD_OFFER):
        BLUFF.make_offer(1, ["7D", "QS"], raised)


def test_a_forfeit_by_a_safe_seat():
    with refused(Code.NO_CARDS):
        BLIND.forfeit(3)


@pytest.mark.parametrize(
    "over", [take(position("QS 7H | 7D"), "7D"), BLUFF.forfeit(0)], ids=["played", "forfeited"]
)
@pytest.mark.parametrize(
    "move",
    [
        pytest.param(lambda match: match.draw(0, 0), id="draw"),
        pytest.param(lambda match: match.make_offer(1, ["7D", "QS"], None), id="offer"),
        pytest.param(lambda match: match.forfeit(0), id="forfeit"),
        pytest.param(lambda match: match.time_out(), id="timeout"),
    ],
)
def test_any_move_after_the_end(over, move):
    with refused(Code.NOT_PLAYING):
        move(over)
