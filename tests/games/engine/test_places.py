"""Who went out first, second and third."""

import pytest

from games.engine.record import record
from games.engine.rulesets import RULESETS
from games.history.facts import places_of
from tests.games.engine.positions import position, random_play, seed_of, take


def test_there_are_no_places_until_the_match_is_over():
    assert position("QS 7H | 7D | ").places == ()


def test_seats_emptied_by_one_draw_share_a_place_and_the_next_is_skipped():
    match = take(position("7H | 7D | 8H | 8D QS"), "7D")
    assert take(match, "8D").places == (1, 1, 3, 4)


def test_seats_that_are_safe_at_the_deal_share_first_place():
    assert take(position("7H | | 7D QS | "), "7D").places == (3, 1, 4, 1)


def test_after_a_forfeit_those_who_hold_cards_share_the_next_place():
    match = position("7H | 8H | 8D 7D | QS")
    assert match.forfeit(0).places == (4, 1, 1, 1)
    assert take(match, "8H").forfeit(0).places == (4, 1, 2, 2)


@pytest.mark.parametrize("rules", RULESETS)
def test_a_record_gives_the_places_that_its_match_had(rules):
    for seats in range(2, RULESETS[rules].max_seats + 1):
        *under_way, played_out = random_play(rules, seats, seed_of(seats))
        for match in (played_out, *(each.forfeit(each.turn) for each in under_way[::-9])):
            assert places_of(record(match)) == match.places
            assert match.places[match.result.loser] == seats
