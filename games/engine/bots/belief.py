"""From notes on an opponent to odds on their habits, by Bayes' rule."""

from functools import lru_cache
from operator import mul
from typing import NamedTuple, Self

from games.engine.bots.habits import HABITS, Fan
from games.engine.bots.memory import Note

_NO_HABIT = 0.5
"""The chance that a stranger has none."""
_FIRMNESS = {0.98: 0.7, 0.6: 0.3}
"""How often someone keeps to their habit, and the share of people who are that firm."""
_CHANGE = 0.015
"""The chance of a change of habit between two notes. It keeps every habit within reach."""

_TOTAL_COMMONNESS = sum(habit.commonness for habit in HABITS.values())
_PRIOR = (
    _NO_HABIT,
    *(
        (1 - _NO_HABIT) * share * habit.commonness / _TOTAL_COMMONNESS
        for habit in HABITS.values()
        for share in _FIRMNESS.values()
    ),
)
_AFTER_A_CHANGE = tuple(_CHANGE * chance for chance in _PRIOR)


class Belief(NamedTuple):
    no_habit: float
    """The chance that the opponent has no habit at all."""
    follows: tuple[float, ...]
    """For each of `HABITS`, the chance that the opponent follows it on the next turn."""

    @classmethod
    def from_notes(cls, words: str) -> Self:
        chances = list(_PRIOR)
        for word in words.split():
            weighed = list(map(mul, chances, _likelihoods(word)))
            scale = (1 - _CHANGE) / sum(weighed)
            chances = [
                kept * scale + changed
                for kept, changed in zip(weighed, _AFTER_A_CHANGE, strict=True)
            ]
        step = len(_FIRMNESS)
        by_habit = (chances[start : start + step] for start in range(1, len(chances), step))
        return cls(chances[0], tuple(sum(map(mul, group, _FIRMNESS)) for group in by_habit))

    def odds(self, fan: Fan) -> list[float]:
        """For each position, its chance as a multiple of an even share: all 1.0 with no habit."""
        odds = [1 - sum(self.follows)] * fan.size
        for habit, chance in zip(HABITS.values(), self.follows, strict=True):
            positions = habit.positions(fan)
            share = chance * fan.size / len(positions)
            for position in positions:
                odds[position] += share
        return odds


@lru_cache(maxsize=2048)
def _likelihoods(word: str) -> tuple[float, ...]:
    """The chance of what a note records, under each of the hypotheses in `_PRIOR`."""
    fan, position, found, hiding_places = Note.from_word(word)
    odds = [1.0]
    for habit in HABITS.values():
        positions = habit.positions(fan)
        if_followed = fan.size / len(positions) if position in positions else 0
        odds += [firmness * if_followed + 1 - firmness for firmness in _FIRMNESS]
    return tuple(each / hiding_places if found else 1 - each / hiding_places for each in odds)
