"""Pairing, emptied hands and endings."""

import pytest

from games.engine.deal import deal
from games.engine.match import MatchState, Result
from games.engine.record import record, replay
from games.engine.rulesets import RULESETS
from tests.games.engine.positions import OVER_AT_THE_DEAL, drawing, position, seed_of, take

SAFE_OPENER = seed_of(539)


@pytest.mark.parametrize(
    ("rules", "held", "drawn", "paired"),
    [
        ("standard", "7H", "7S", True),
        ("standard", "7H", "8H", False),
        ("standard", "QH", "QD", True),
        ("standard", "QH", "QS", False),
        ("standard", "QS", "QH", False),
        ("classic", "QH", "QS", True),
        ("pictures", "fox-1", "fox-2", True),
        ("pictures", "fox-1", "frog-1", False),
        ("pictures", "owl-1", "OM", False),
        ("babanuki", "JH", "JK", False),
        ("babanuki", "QH", "QS", True),
        ("jijinuki", "QH", "QS", True),
        ("black_peter", "7H", "7D", True),
        ("black_peter", "7S", "7C", True),
        ("black_peter", "7H", "7S", False),
        ("black_peter", "JH", "JS", False),
    ],
)
def test_what_pairs(rules, held, drawn, paired):
    match = take(position(f"{held} | {drawn} 2C", rules=rules), drawn)
    assert match.draws[0].paired is paired
    assert match.discards[0] == ((held, drawn) if paired else ())


def test_a_match_can_be_over_at_the_deal():
    match = MatchState.start(RULESETS["standard"], 2, OVER_AT_THE_DEAL)
    assert (drawing(match), match.result) == ("QS | -", Result(0, "old_maid"))
    assert list(replay(record(match))) == [match]


def test_a_hand_emptied_by_the_deal_is_skipped_even_as_opener():
    rules = RULESETS["babanuki"]
    match = MatchState.start(rules, 7, SAFE_OPENER)
    opener = deal(rules, 7, SAFE_OPENER).opener
    assert match.hands[opener] == ()
    assert len(match.discards[opener]) == 8
    assert (match.turn, match.source) == ((opener + 1) % 7, (opener - 1) % 7)


def test_a_source_emptied_by_the_draw_is_safe_and_skipped():
    match = take(position("QS 8H | 7D | 7H 8D"), "7D")
    assert drawing(match) == "QS 8H 7D | - | 7H 8D"
    assert (match.turn, match.source, match.result) == (2, 0, None)


def test_a_mover_emptied_by_a_pair_is_safe_and_skipped():
    match = take(position("7H | 7D 8D | 8H QS"), "7D")
    assert (drawing(match), match.turn, match.source) == ("- | 8D | 8H QS", 1, 2)
    match = take(match, "QS")
    assert (match.turn, match.source) == (2, 1)


def test_mover_and_source_can_be_emptied_together():
    match = take(position("7H | 7D | QS 8H | 8D"), "7D")
    assert (drawing(match), match.turn, match.source) == ("- | - | QS 8H | 8D", 2, 3)


def test_a_bystander_loses_when_the_only_two_others_go_out_together():
    match = take(position("7H | 7D | QS"), "7D")
    assert (match.result, match.losing_card) == (Result(2, "old_maid"), "QS")


def test_the_last_pair_ends_the_match():
    assert take(position("QS 7H | 7D"), "7D").result == Result(0, "old_maid")
    assert take(position("QS 7H | 7D", turn=1), "7H").result == Result(0, "old_maid")


def test_drawing_the_old_maid_from_two_cards_plays_on():
    match = take(position("QS 7H | 7D", turn=1), "QS")
    assert (drawing(match), match.turn, match.result) == ("7H | 7D QS", 0, None)


def test_drawing_from_the_previous_seat_skips_safe_seats_too():
    match = position("7H | 7D QS | | ", rules="classic")
    assert match.source == 1
