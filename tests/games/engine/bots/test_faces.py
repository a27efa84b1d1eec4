from collections import Counter
from random import Random

import pytest

from games.engine.bots.duellist import Habits, lay_for_showdown
from games.engine.bots.faces import FACE_TELLS, LOOKS, telling


def fans(tell, **habits):
    chance = Random(1)
    return [lay_for_showdown(Habits(tell, "middle", **habits), 0, chance) for _ in range(300)]


def distances(laid, look):
    return {at - fan.maid_at for fan in laid for at, each in enumerate(fan.looks) if each == look}


@pytest.mark.parametrize("masks", [False, True])
@pytest.mark.parametrize(
    ("tell", "look", "where"),
    [
        ("smiles", "smile", {0}),
        ("worries", "worry", {0}),
        ("twitches", "twitch", {-1, 1}),
        ("glances", "left", {1, 2, 3, 4, 5, 6}),
        ("glances", "right", {-1, -2, -3, -4, -5, -6}),
    ],
)
def test_a_tells_own_look_always_means_her(tell, look, where, masks):
    assert distances(fans(tell, masks=masks), look) == where


def test_an_unmasked_face_is_calm_over_the_other_cards():
    assert all(Counter(fan.looks) == {"smile": 1, "calm": 6} for fan in fans("smiles"))


def test_a_masked_face_leaves_no_odd_one_out():
    def alone(fan):
        return sum(count == 1 for count in Counter(fan.looks).values())

    laid = fans("smiles", masks=True)
    assert sum(alone(fan) == 1 for fan in laid) < len(laid) / 4


@pytest.mark.parametrize("look", LOOKS)
def test_the_faces_of_a_tell_of_place_mean_nothing(look):
    assert distances(fans("middle"), look) == set(range(-3, 4))


@pytest.mark.parametrize("tell", FACE_TELLS)
def test_a_fan_without_her_shows_no_tell(tell):
    looks = {look for seed in range(20) for look in masked_without_her(tell, Random(seed))}
    assert looks == set(LOOKS) - set(FACE_TELLS[tell].signs.values())


def masked_without_her(tell, chance):
    return telling(FACE_TELLS[tell], 7, None, chance, masked=True)
