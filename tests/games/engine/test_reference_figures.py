import pytest

from benchmarks.reference_figures import REFERENCE, TOLERANCE, measure


@pytest.mark.drill
@pytest.mark.parametrize(("rules", "seats"), REFERENCE)
def test_blind_play_gives_the_known_match_lengths_and_shares_of_losses(rules, seats):
    found, standard_errors = measure(rules, seats, matches=400 if seats <= 4 else 120)
    assert standard_errors < TOLERANCE, found
