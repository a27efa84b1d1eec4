import pytest

from games.engine.view import LOG_LENGTH, view
from tests.games.engine.positions import position, random_play, seed_of, take


def test_only_the_two_seats_concerned_see_which_card_moved():
    match = take(position("7H 9H | 7D QS | 9D"), "7D")
    assert [view(match, seat).log[-1].card for seat in (0, 1, 2, None)] == ["7D", "7D", None, None]


def test_others_discards_are_only_a_number():
    match = take(position("7H 9H | 7D QS | 9D"), "7D")
    assert view(match, 0).discards == ("7H", "7D")
    assert (view(match, 2).discards, view(match, 2).pairs) == ((), (1, 0, 0))


def test_a_view_is_the_same_whatever_the_seed_and_the_hidden_cards():
    one = position("7H 8H | QS 7D | 8D", seed=seed_of(1))
    other = position("7H 8H | 8D 7D | QS", seed=seed_of(2))
    assert view(one, 0) == view(other, 0)


@pytest.mark.parametrize(
    ("rules", "hand", "maids"),
    [
        ("standard", "QH QS", ("QS",)),
        ("classic", "QH 7H", ("QH",)),
        ("pictures", "fox-1 OM", ("OM",)),
        ("babanuki", "QS JK", ("JK",)),
        ("jijinuki", "QS JS", ()),
        ("black_peter", "JH JS QS", ("JS",)),
    ],
)
def test_a_seat_suspects_only_what_it_could_know(rules, hand, maids):
    assert view(position(f"{hand} | 2H", rules=rules), 0).maids == maids


def test_the_log_holds_the_latest_moves():
    *_, end = random_play("classic", 4, seed_of(1))
    assert [draw.move for draw in view(end, None).log] == [*range(end.move)][-LOG_LENGTH:]
