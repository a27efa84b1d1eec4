"""What holds for every match, under every rule set, blind and bluff."""

import json
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.engine.chance import SEED_BYTES
from games.engine.deal import deal, removed_card
from games.engine.record import record, replay
from games.engine.rulesets import RULESETS
from games.engine.view import view
from tests.games.engine.positions import random_play
from tests.support.rulebook import DECK_SIZES, FIXED_LOSERS, pair_key

pytestmark = [
    pytest.mark.parametrize("rules", RULESETS),
    pytest.mark.parametrize("bluff", [False, True], ids=["blind", "bluff"]),
]


def for_any_match(examples):
    seeded = settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    return lambda test: seeded(given(data=st.data())(test))


def states(data, rules, bluff):
    seats = data.draw(st.integers(2, RULESETS[rules].max_seats), label="seats")
    seed = data.draw(st.binary(min_size=SEED_BYTES, max_size=SEED_BYTES), label="seed")
    return list(random_play(rules, seats, seed, bluff=bluff))


def texts_in(value):
    if isinstance(value, str | bytes):
        return {value}
    return set().union(*map(texts_in, value)) if isinstance(value, tuple) else set()


@for_any_match(12)
def test_no_card_is_made_or_lost(rules, bluff, data):
    played = states(data, rules, bluff)
    deck = Counter(set(RULESETS[rules].pack) - {removed_card(RULESETS[rules], played[0].seed)})
    assert len(deck) == DECK_SIZES.get(rules, 51)
    for match in played:
        assert Counter(card for cards in match.hands + match.discards for card in cards) == deck


@for_any_match(8)
def test_pairs_and_only_pairs_are_discarded(rules, bluff, data):
    played = states(data, rules, bluff)
    for hand in {hand for match in played for hand in match.hands}:
        assert len({pair_key(rules, card) for card in hand}) == len(hand)
    for pile in played[-1].discards:
        keys = [pair_key(rules, card) for card in pile]
        assert keys[::2] == keys[1::2]


@for_any_match(8)
def test_turns_go_round_the_seats_that_have_cards(rules, bluff, data):
    for before, after in pairwise(states(data, rules, bluff)):
        seats = len(before.hands)
        others = [(before.turn + step) % seats for step in range(1, seats)]
        holders = [seat for seat in others if before.hands[seat]]
        assert before.source == holders[0 if rules == "standard" else -1]
        if after.move > before.move and not after.result:
            assert after.turn == next(seat for seat in others if after.hands[seat])


@for_any_match(12)
def test_every_match_ends_with_the_one_losing_card(rules, bluff, data):
    *under_way, end = states(data, rules, bluff)
    assert [hand for hand in end.hands if hand] == [(end.losing_card,)]
    assert end.hands[end.result.loser] == (end.losing_card,)
    assert all(match.losing_card is None for match in under_way)
    if rules in FIXED_LOSERS:
        assert end.losing_card == FIXED_LOSERS[rules]
    else:
        assert end.losing_card[0] == removed_card(end.rules, end.seed)[0]
        assert rules == "jijinuki" or end.losing_card[0] == "Q"


@for_any_match(8)
def test_a_replay_equals_the_match(rules, bluff, data):
    played = states(data, rules, bluff)
    end = data.draw(st.sampled_from(played[::-1]), label="stopped at")
    if end.result is None:
        end = end.forfeit(data.draw(st.sampled_from([end.turn, end.source]), label="forfeiter"))
    first_at_each_move = {match.move: match for match in reversed(played)}
    expected = [first_at_each_move[move] for move in range(end.move + 1)]
    if end.result.reason == "forfeit":
        expected.append(end)
    assert list(replay(json.loads(json.dumps(record(end))))) == expected


@for_any_match(5)
def test_no_view_holds_a_card_its_viewer_has_not_held(rules, bluff, data):
    played = states(data, rules, bluff)
    viewer = data.draw(st.integers(0, len(played[0].hands) - 1), label="viewer")
    dealt = deal(RULESETS[rules], len(played[0].hands), played[0].seed)
    for match in played:
        held = {*dealt.hands[viewer], *(draw.card for draw in match.draws if draw.by == viewer)}
        # The rule set is not a tuple, so its public pack of cards is not searched.
        assert texts_in(view(match, viewer)) - {"offer", "draw"} <= held
        assert texts_in(view(match, None)) <= {"offer", "draw"}
