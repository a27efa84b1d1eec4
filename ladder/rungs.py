"""The opponents of duels, and the pools from which their habits are drawn.

`python -m benchmarks.duels` measures how hard each one is.
"""

from dataclasses import dataclass
from random import Random

from games.engine.bots.characters import CHARACTERS, STRANGER, Character
from games.engine.bots.duellist import Habits

LineUp = tuple[str, str, str, str]
"""Four tells that are easy to tell apart, and are always offered together in "name the tell".

A pool takes a line-up whole, so each of the four is as likely as the others to be the answer,
however well the pools are known and however often the question is asked.
"""

_PLAIN: LineUp = ("far_left", "far_right", "middle", "raised")
_NEARLY: LineUp = ("second_left", "second_right", "either_end", "beside_raised")
_ROUGHLY: LineUp = ("left_side", "right_side", "neither_end", "opposite_raised_end")
_POINTING: LineUp = ("left_of_raised", "right_of_raised", "two_from_raised", "far_from_raised")
_MOVING: LineUp = ("follows_last_draw", "flees_last_draw", "ends_in_turn", "end_and_middle_in_turn")
_TWO_FACED: LineUp = (
    "left_then_middle",
    "middle_then_right",
    "raised_then_not",
    "right_if_raised_else_left",
)
LINE_UPS = (_PLAIN, _NEARLY, _ROUGHLY, _POINTING, _MOVING, _TWO_FACED)

_GRABS = ("far_left", "far_right", "middle", "raised")
_PLACES = ("second_left", "second_right", "either_end")
_NEIGHBOURS = ("beside_raised", "left_of_raised", "right_of_raised", "far_from_raised")
_SUBTLE = (*_NEIGHBOURS, "ends_in_turn", "left_then_middle", "middle_then_right")


@dataclass(frozen=True, slots=True)
class Rung:
    number: int
    """From 1 at the foot of the ladder. The stranger, who is not on it, has 0."""
    bot: Character
    line_ups: tuple[LineUp, ...]
    weaknesses: tuple[str, ...]
    firmness: float = 1.0
    feints: float = 0.5
    learns: bool = False

    @property
    def tells(self) -> tuple[str, ...]:
        return tuple(tell for line_up in self.line_ups for tell in line_up)

    def draw_habits(self, chance: Random) -> Habits:
        tell, weakness = chance.choice(self.tells), chance.choice(self.weaknesses)
        return Habits(tell, weakness, self.firmness, self.feints, self.learns)

    def choices(self, habits: Habits, chance: Random) -> tuple[str, ...]:
        """Four tells in random order, of which one is right, even if the pool has since changed."""
        line_up = next(line_up for line_up in LINE_UPS if habits.tell in line_up)
        return tuple(chance.sample(line_up, len(line_up)))


RUNGS = (
    Rung(1, CHARACTERS["pip"], (_PLAIN,), _GRABS, feints=0),
    Rung(2, CHARACTERS["dot"], (_NEARLY, _ROUGHLY), _GRABS + _PLACES, feints=0),
    Rung(3, CHARACTERS["biscuit"], (_POINTING,), ("raised", *_NEIGHBOURS)),
    Rung(4, CHARACTERS["wobble"], (_PLAIN, _NEARLY), _GRABS + _PLACES, firmness=0.8),
    Rung(5, CHARACTERS["marlowe"], (_MOVING,), _SUBTLE, firmness=0.85),
    Rung(6, CHARACTERS["vesper"], (_TWO_FACED, _ROUGHLY), _SUBTLE, firmness=0.75),
    Rung(7, CHARACTERS["quill"], (_POINTING, _NEARLY), _SUBTLE, firmness=0.7, learns=True),
    # A learner knows the traps that suit these weaknesses, so they are the hardest to play on.
    Rung(8, CHARACTERS["duchess"], LINE_UPS, _NEIGHBOURS, firmness=0.65, learns=True),
)

STRANGERS_RUNG = Rung(0, STRANGER, LINE_UPS, _GRABS + _PLACES + _SUBTLE, firmness=0.85)
