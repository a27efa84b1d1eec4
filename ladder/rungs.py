"""The opponents of duels, and the pools from which their habits are drawn.

`python -m benchmarks.duels` measures how hard each one is.
"""

from dataclasses import dataclass, replace
from random import Random

from games.engine.bots.characters import CHARACTERS, STRANGER, Character
from games.engine.bots.duellist import Habits

Pool = tuple[str, ...]

_PLAIN_FACES = ("smiles", "worries")
_FACES = (*_PLAIN_FACES, "glances", "twitches")
_PLAIN = ("far_left", "far_right", "middle", "raised")
_NEARLY = ("second_left", "second_right", "either_end", "beside_raised")
_POINTING = (
    "left_of_raised",
    "right_of_raised",
    "two_from_raised",
    "far_from_raised",
    "opposite_raised_end",
)
_CHANGING = (
    "ends_in_turn",
    "end_and_middle_in_turn",
    "left_then_middle",
    "middle_then_right",
    "raised_then_not",
    "right_if_raised_else_left",
)
_PLACES = _PLAIN + _NEARLY + _POINTING + _CHANGING

_GRABS = ("far_left", "far_right", "middle", "raised")
_REACHES = ("second_left", "second_right", "either_end")
_NEIGHBOURS = ("beside_raised", "left_of_raised", "right_of_raised", "far_from_raised")
_SUBTLE = (*_NEIGHBOURS, "ends_in_turn", "left_then_middle", "middle_then_right")


@dataclass(frozen=True, slots=True)
class Rung:
    number: int
    """From 1 at the foot of the ladder. A stranger, who is not on it, has 0."""
    bot: Character
    tells: tuple[Pool, ...]
    """Each pool is as likely as the others, however many tells it has."""
    weaknesses: Pool
    firmness: float = 1.0
    feints: float = 0.5
    learns: bool = False
    masks: bool = True
    says_kind: bool = False
    """Whether the player is told to look for a tell of face or of place."""

    def draw_habits(self, chance: Random) -> Habits:
        tell, weakness = chance.choice(chance.choice(self.tells)), chance.choice(self.weaknesses)
        return Habits(tell, weakness, self.firmness, self.feints, self.learns, self.masks)


_CAST = CHARACTERS
RUNGS = (
    Rung(1, _CAST["pip"], (_PLAIN_FACES,), _GRABS, feints=0, masks=False, says_kind=True),
    Rung(2, _CAST["dot"], (_PLAIN,), _GRABS + _REACHES, feints=0, says_kind=True),
    Rung(3, _CAST["biscuit"], (_FACES,), ("raised", *_NEIGHBOURS), says_kind=True),
    Rung(4, _CAST["wobble"], (_NEARLY + _POINTING,), _GRABS + _REACHES, 0.9, says_kind=True),
    Rung(5, _CAST["marlowe"], (_FACES, _CHANGING), _SUBTLE, 0.85),
    Rung(6, _CAST["vesper"], (_FACES, _PLACES), _SUBTLE, 0.75),
    Rung(7, _CAST["quill"], (_FACES, _NEARLY + _POINTING), _SUBTLE, 0.45, learns=True),
    # A learner knows the traps that suit these weaknesses, so they are the hardest to play on.
    Rung(8, _CAST["duchess"], (_FACES, _PLACES), _NEIGHBOURS, 0.4, learns=True),
)

STRANGERS_RUNG = Rung(0, STRANGER, (_FACES, _PLACES), _GRABS + _REACHES + _SUBTLE, 0.85)

_GAUNTLET_TELLS = (
    (_PLAIN_FACES, _PLAIN),
    (_FACES, _PLAIN + _NEARLY + _POINTING),
    (_FACES, _PLACES),
)
_GAUNTLET_FADE = 0.3
"""The nth stranger is 1/n to this power as firm as the first: soon loose, and never unreadable."""


def gauntlet_rung(number: int) -> Rung:
    """The stranger who comes `number`th in a run."""
    tells = _GAUNTLET_TELLS[min(number, len(_GAUNTLET_TELLS)) - 1]
    firmness = round(number**-_GAUNTLET_FADE, 4)
    return replace(STRANGERS_RUNG, tells=tells, firmness=firmness, masks=number > 1)
