"""A replay trusts nothing in a record, and names the first thing that is wrong."""

import json
from functools import reduce
from operator import getitem

import pytest

from games.engine.chance import commitment
from games.engine.record import UnsoundRecordError, record, replay
from tests.games.engine.positions import random_play, seed_of

MISSING = object()
STATES = list(random_play("classic", 2, seed_of(3), timeouts=0))
BLIND = record(STATES[-1])
BLUFF = record([*random_play("classic", 2, seed_of(3), bluff=True, timeouts=0)][-1])
AUTOMATIC = record([*random_play("classic", 2, seed_of(3), timeouts=1)][-1])
FORFEITED = record(STATES[2].forfeit(0))
LAST = len(BLIND["draws"])


def edited(sound, path, change):
    """A copy with the value at `path` replaced, removed, or passed through a function."""
    copy = json.loads(json.dumps(sound))
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    holder = reduce(getitem, parents, copy)
    if change is MISSING:
        del holder[last]
    else:
        holder[last] = change(holder[last]) if callable(change) else change
    return copy


def complaint(claimed):
    with pytest.raises(UnsoundRecordError) as caught:
        list(replay(claimed))
    return str(caught.value)


def other(seat):
    return 1 - seat


def neighbour(place):
    return abs(place - 1)


def rotated(items):
    return items[1:] + items[:1]


def paths_in(value, prefix=""):
    """The path to every kind of value in a record: each key, and the first item of each list."""
    keys = value if isinstance(value, dict) else [0] if isinstance(value, list) and value else []
    for key in keys:
        yield f"{prefix}{key}"
        yield from paths_in(value[key], f"{prefix}{key}.")


TAMPERING = [
    (BLIND, "format", 2, "The record has format 2"),
    (BLIND, "rules", "snap", "`rules` must be one of standard, classic"),
    (BLIND, "rules", "babanuki", "The deal: `removed`"),
    (BLIND, "seed", "zz" * 32, "The seed must be 32 bytes"),
    (BLIND, "seed", "00" * 31, "The seed must be 32 bytes"),
    (BLIND, "seed", "ff" * 32, "The commitment is not"),
    (BLIND, "commitment", "0" * 64, "The commitment is not"),
    (BLIND, "opener", other, "The deal: `opener`"),
    (BLIND, "removed", "7H", "The deal: `removed`"),
    (BLIND, "deal", rotated, "The deal: the seed gives seat 0"),
    (BLIND, "deal.1", rotated, "The deal: the seed gives seat 1"),
    (BLIND, "deal.1.0", MISSING, "The deal: the seed gives seat 1"),
    (BLIND, "deal.1", MISSING, "The deal breaks the rules: It takes two"),
    (BLIND, "deal", [[]] * 9, "The deal breaks the rules: Classic seats 8 at most"),
    (BLIND, "bluff", True, "Draw 0: `fan` must be a list"),
    (BLIND, "draws.1.by", other, "Draw 1: `by`"),
    (BLIND, "draws.1.from", other, "Draw 1: `from`"),
    (BLIND, "draws.1.card", "JK", "Draw 1: `card`"),
    (BLIND, "draws.1.index", neighbour, "Draw 1: `card`"),
    (BLIND, "draws.1.index", 99, "Draw 1 breaks the rules: There is no card"),
    (BLIND, "draws.1.index", -1, "Draw 1 breaks the rules: There is no card"),
    (BLIND, "draws.1.raised", 0, "Draw 1: `raised`"),
    (BLIND, "draws.1", MISSING, "Draw 1: `by`"),
    (BLIND, "draws", lambda draws: draws[:-1], f"not over after its {LAST - 1} draws"),
    (BLIND, "draws", lambda draws: draws + draws[-1:], f"Draw {LAST} comes after the end"),
    (BLIND, "result.loser", other, "The result: `loser`"),
    (BLIND, "result.reason", "boredom", "The result: `reason`"),
    (BLIND, "result.reason", "forfeit", "The result breaks the rules: The match is over"),
    (BLIND, "result.played_out_loser", 0, "The result: `played_out_loser`"),
    (AUTOMATIC, "draws.1.index", neighbour, "Draw 1: `index`"),
    (BLUFF, "bluff", False, "Draw 0: `"),
    (BLUFF, "draws.1.fan", rotated, "Draw 1: `card`"),
    (BLUFF, "draws.1.fan.0", "JK", "Draw 1 breaks the rules: Offer each of your own cards"),
    (BLUFF, "draws.1.fan.0", MISSING, "Draw 1 breaks the rules: Offer each of your own cards"),
    (BLUFF, "draws.1.raised", 99, "Draw 1 breaks the rules: There is no card to raise"),
    (FORFEITED, "result.loser", 2, "The result: there is no seat 2"),
    (FORFEITED, "result.loser", -1, "The result: there is no seat -1"),
    (FORFEITED, "result.reason", "old_maid", "not over after its 2 draws"),
    (FORFEITED, "result.played_out_loser", other, "The result: `played_out_loser`"),
    (FORFEITED, "result.played_out_loser", MISSING, "The result: `played_out_loser`"),
]


@pytest.mark.parametrize(
    ("sound", "path", "change", "named"), TAMPERING, ids=[case[1] for case in TAMPERING]
)
def test_tampering_is_named(sound, path, change, named):
    assert named in complaint(edited(sound, path, change))


def test_another_seed_with_its_own_commitment_does_not_give_the_deal():
    seed = seed_of(4)
    claimed = BLIND | {"seed": seed.hex(), "commitment": commitment(seed)}
    assert complaint(claimed).startswith("The deal")


def test_a_chosen_card_cannot_be_passed_off_as_automatic():
    move = next(
        move
        for move, draw in enumerate(BLIND["draws"])
        if STATES[move].time_out().draws[-1].card != draw["card"]
    )
    assert complaint(edited(BLIND, f"draws.{move}.auto", True)).startswith(f"Draw {move}: `index`")


def test_the_earliest_fault_is_the_one_named():
    claimed = edited(edited(BLIND, "result.loser", other), "draws.2.card", "JK")
    assert complaint(claimed).startswith("Draw 2")
    assert complaint(edited(claimed, "opener", other)).startswith("The deal")


@pytest.mark.parametrize("sound", [BLIND, BLUFF, FORFEITED], ids=["blind", "bluff", "forfeited"])
def test_a_value_of_the_wrong_shape_is_refused_wherever_it_is(sound):
    for path in paths_in(sound):
        for junk in (MISSING, None, 1.0, 0.0, 10**40, "\ud800", [], [[None]], {}, {"a": []}):
            if path.endswith(".raised") and junk in (MISSING, None):
                continue  # A fan with nothing raised is sound.
            assert complaint(edited(sound, path, junk)).isprintable()


@pytest.mark.parametrize("path", ["format", "opener", "draws.0.by", "draws.0.index"])
def test_true_is_not_a_number(path):
    assert f"`{path.rpartition('.')[2]}`" in complaint(edited(BLIND, path, bool))


@pytest.mark.parametrize("claimed", [None, 7, "record", [], [BLIND]], ids=range(5))
def test_a_record_must_be_an_object(claimed):
    assert complaint(claimed) == "The record must be an object."


@pytest.mark.parametrize("path", ["opener", "draws.0.fan.0", "draws.0.card", "result.loser"])
def test_deep_nesting_is_only_another_wrong_value(path):
    nested = reduce(lambda inner, _: [inner], range(5000), [])
    assert len(complaint(edited(BLUFF, path, nested))) < 200


def test_what_the_site_adds_to_a_record_is_ignored():
    assert list(replay(BLIND | {"id": "abc", "seats": [{"name": "Ana"}]}))[-1] == STATES[-1]


def test_places_may_be_left_out_but_must_not_be_wrong():
    right = list(STATES[-1].places)
    assert list(replay(edited(BLIND, "result.places", right)))[-1] == STATES[-1]
    alike = [[True if place == 1 else place for place in right], list(map(float, right))]
    for wrong in (right[::-1], right[:1], [*right, 3], None, "12", *alike):
        assert complaint(edited(BLIND, "result.places", wrong)).startswith("The result: `places`")


def test_a_match_under_way_has_no_record_to_give_its_seed_away():
    with pytest.raises(ValueError, match="finished"):
        record(STATES[0])
