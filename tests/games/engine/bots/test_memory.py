from dataclasses import replace
from random import Random

import msgspec

from benchmarks.bot_opponents import Careless
from benchmarks.bot_table import Bot, play
from games.engine.bots import Memory
from games.engine.bots.habits import Fan
from games.engine.bots.memory import MOST_OPPONENTS, Note, Opponent
from games.engine.view import view
from tests.games.engine.positions import position, take

OFFERED = position("7H KH | 7D KD QS", bluff=True).make_offer(1, ["KD", "7D", "QS"], 2)


def after_seeing(*matches, seat=0, slug="marlowe"):
    bot = Bot(slug)
    for match in matches:
        bot.observe(view(match, seat))
    return bot.memory


def test_a_stored_memory_is_read_back():
    stored = '{"opponents":[{"id":"b","fans":"21332-10"}],"fan":[3,null,1,null,false],"move":4}'
    memory = msgspec.json.decode(stored, type=Memory)
    assert memory == Memory((Opponent("b", fans="21332-10"),), Fan(3, previous=1), 4)
    assert Note.from_word("21332-10") == Note(Fan(3, 2, None, 1), 2, True, 3)
    assert msgspec.json.decode("{}", type=Memory) == Memory()


def test_a_draw_is_noted_once_from_each_side():
    drawn = take(OFFERED, "QS")
    assert after_seeing(OFFERED, OFFERED, drawn, drawn).opponents == (Opponent("b", "21332-10"),)
    assert after_seeing(OFFERED, drawn, seat=1).opponents == (Opponent("a", picks="21332--0"),)


def test_an_automatic_draw_says_nothing_about_the_drawer():
    assert after_seeing(OFFERED, OFFERED.time_out(), seat=1) == Memory()


def test_a_forfeit_leaves_nothing_half_noted():
    assert after_seeing(OFFERED, OFFERED.forfeit(1)) == Memory()


def test_novices_and_blind_play_leave_no_memory():
    assert after_seeing(OFFERED, take(OFFERED, "QS"), slug="pip") == Memory()
    blind = replace(OFFERED, bluff=False, offer=None)
    assert after_seeing(blind, take(blind, "QS")) == Memory()


def test_memory_stays_small_however_long_the_play_and_however_many_strangers_come():
    bot, chance = Bot(), Random(1)
    for _ in range(80):
        play([bot, Careless()], chance)
    assert len(msgspec.json.encode(bot.memory)) < 1500

    for number in range(3 * MOST_OPPONENTS):
        bot.who = ("a", "b" if number % 4 == 0 else f"stranger {number}")
        play([bot, Careless()], chance)
    assert len(bot.memory.opponents) == MOST_OPPONENTS
    assert len(bot.memory.of("b").fans) > 500, "a regular is not forgotten for passers-by"
    assert msgspec.json.decode(msgspec.json.encode(bot.memory), type=Memory) == bot.memory
