"""What holds for every character: legal moves, fair blind play, and secrets kept."""

from collections import Counter
from itertools import pairwise
from random import Random
from typing import get_args

import pytest

from benchmarks.bot_opponents import TARGETS
from benchmarks.bot_table import WHO, Bot, play
from games.engine.bots import Memory, choose_path, choose_reaction
from games.engine.bots.characters import CAST, CHARACTERS
from games.engine.emotes import Emote
from games.engine.rulesets import RULESETS
from games.engine.view import view
from tests.games.engine.positions import position, random_play, seed_of, take

SLUGS = [bot.slug for bot in CAST]
SHARPS = [slug for slug, bot in CHARACTERS.items() if bot.level == "sharp"]


def reactions(slug, match, seat):
    chance = Random(1)
    return [choose_reaction(CHARACTERS[slug], view(match, seat), chance) for _ in range(60)]


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_bots_finish_a_match_at_every_size_of_table(rules):
    chance = Random(rules.id)
    for seats in range(2, rules.max_seats + 1):
        players = [Bot(slug) for slug in chance.sample(SLUGS, seats)]
        assert play(players, chance, rules.id).result.reason == "old_maid"


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize("hands", ["7H QS | 7D", "7H | 7D QS", "7H 8H | 7D 8D QS"])
def test_a_finger_moves_over_one_to_four_cards_of_the_fan(slug, hands):
    seen, chance = view(position(hands), 0), Random(1)
    for _ in range(30):
        path = choose_path(CHARACTERS[slug], Memory(), seen, WHO, chance)
        assert 1 <= len(path) <= 4
        assert set(path) <= set(range(seen.counts[1]))
        assert all(here != there for here, there in pairwise(path))


@pytest.mark.parametrize("slug", ["pip", "marlowe"])
def test_blind_picks_are_even_whatever_was_learnt_in_bluff_play(slug):
    bot, chance = Bot(slug), Random(1)
    for _ in range(10):
        play([bot, TARGETS["keeps her first"]()], chance)
    seen = view(position("7H 8H | 7D 8D QS"), 0)
    picks = Counter(bot.pick(seen, chance) for _ in range(600))
    assert all(160 < picks[place] < 240 for place in range(3))


@pytest.mark.parametrize("slug", SLUGS)
def test_in_jijinuki_a_fan_is_laid_out_alike_whichever_card_loses(slug):
    def layouts(hands):
        seen = view(position(hands, turn=1, rules="jijinuki", bluff=True), 0)
        offers = (Bot(slug).offer(seen, Random(number)) for number in range(20))
        return [([seen.hand.index(card) for card in fan], raised) for fan, raised in offers]

    assert layouts("7H 8H QS | 7D 8D") == layouts("2H 7H 8H | 7D 8D")


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize("seat", [0, 1])
def test_in_jijinuki_nobody_reacts_to_an_odd_card(slug, seat):
    match = take(position("7H 8H | 7D 8D QS", rules="jijinuki"), "QS")
    assert set(reactions(slug, match, seat)) == {None}


@pytest.mark.parametrize("slug", SHARPS)
@pytest.mark.parametrize("seat", [0, 1])
def test_a_sharp_reacts_to_the_old_maid_as_to_any_odd_card(slug, seat):
    match = position("7H | 8D QS | 7D 8H")
    assert reactions(slug, take(match, "QS"), seat) == reactions(slug, take(match, "8D"), seat)


def test_a_novice_cannot_keep_a_straight_face():
    match = position("7H | 8D QS | 7D 8H")
    assert reactions("pip", take(match, "QS"), 0).count("gasp") > 30
    assert set(reactions("pip", take(match, "8D"), 0)) == {None}


@pytest.mark.parametrize("slug", SLUGS)
def test_every_character_reacts_now_and_then(slug):
    chance = Random(1)
    emotes = [
        choose_reaction(CHARACTERS[slug], view(match, 0), chance)
        for number in range(8)
        for match in random_play("standard", 4, seed_of(number))
    ]
    assert set(emotes) <= {None, *get_args(Emote)}
    assert 0 < sum(map(bool, emotes)) < len(emotes) / 8
