"""A duel's opponent keeps to the habits that it was given."""

from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from games.engine.bots import faces, sharp
from games.engine.bots.belief import Belief
from games.engine.bots.faces import FACE_TELLS, Look
from games.engine.bots.fans import arrange
from games.engine.bots.memory import Opponent, visible_fan
from games.engine.bots.patterns import Scene, positions
from games.engine.match import Offer
from games.engine.view import SeatView

_TOO_RISKY = 1.5
"""A learner resists its weakness for a card this many times likelier than most to be the Maid."""
PATIENCE = 30
"""After this many draws it picks at random, or two firm habits could swap the Maid for ever."""
FULL_FAN = 7
"""The hand that is dealt the Old Maid, and each fan of a showdown."""
SHOWDOWN_FANS = 3
_MOST_RIGHT_ANSWERS = 2
"""In one fan of a showdown. So a guesser passes at most (2/7)³ of them, which is under 3%."""


@dataclass(frozen=True, slots=True)
class Habits:
    """Stored as JSON with a room and with a duel, so its field names and ids are a format."""

    tell: str
    """Where it puts the Old Maid, from `PATTERNS`, or how it looks near her, from `FACE_TELLS`."""
    weakness: str
    """Where it reaches: one of `PATTERNS`."""
    firmness: float = 1.0
    """The share of turns on which it keeps to them."""
    feints: float = 0.0
    """The share of fans in which it raises a card although its tell needs none raised."""
    learns: bool = False
    """Whether it plays as a sharp on its other turns, rather than at random."""
    masks: bool = False
    """Whether it hides a tell of face among other faces."""

    @property
    def tell_of(self) -> Literal["face", "place"]:
        return "face" if self.tell in FACE_TELLS else "place"

    @property
    def can_be_pointed_at(self) -> bool:
        """Whether the tell leaves one or two places in each fan of a showdown."""
        counts = [
            max(len(self.places(Scene(FULL_FAN, card, turn=turn))) for card in range(FULL_FAN))
            for turn in range(SHOWDOWN_FANS)
        ]
        return self.tell_of == "face" or all(0 < each <= _MOST_RIGHT_ANSWERS for each in counts)

    def places(self, scene: Scene) -> list[int]:
        """Where its tell puts the Old Maid. Empty if she may be anywhere."""
        return positions(self.tell, scene) if self.tell_of == "place" else []


class LaidFan(NamedTuple):
    raised: int | None
    maid_at: int
    right_answers: tuple[int, ...]
    looks: tuple[Look, ...]


def offer(habits: Habits, drawer: Opponent, view: SeatView, chance: Random) -> Offer:
    """The raised position is chosen alike with the Old Maid and without."""
    scene = _with_a_raise(habits, Scene.of(view), chance)
    places = habits.places(scene) if chance.random() < habits.firmness else []
    if not places and habits.learns and (trap := sharp.trap(drawer, view, chance)):
        return trap
    return Offer(arrange(view, chance.choice(places or range(scene.size)), chance), scene.raised)


def looks(habits: Habits, view: SeatView, chance: Random) -> tuple[Look, ...]:
    """Its look over each card of the fan that it has offered. In a slip, it tells of any card."""
    fan = view.turn.fan if view.turn else None
    assert fan
    maid_at = fan.index(view.maids[0]) if view.maids else None
    if chance.random() >= habits.firmness:
        maid_at = chance.randrange(len(fan))
    return _looks(habits, len(fan), maid_at, chance)


def lay_for_showdown(habits: Habits, found: int, chance: Random) -> LaidFan:
    """With no slip. A tell that goes by turns begins afresh, as in a new match."""
    scene = _with_a_raise(habits, Scene(FULL_FAN, turn=found), chance)
    places = habits.places(scene) or [chance.randrange(FULL_FAN)]
    maid_at = chance.choice(places)
    return LaidFan(scene.raised, maid_at, tuple(places), _looks(habits, FULL_FAN, maid_at, chance))


def pick(habits: Habits, source: Opponent, view: SeatView, chance: Random) -> int:
    scene = Scene.of(view)
    if view.move >= PATIENCE:
        return chance.randrange(scene.size)
    places = positions(habits.weakness, scene) if chance.random() < habits.firmness else []
    if not habits.learns or view.maids:
        return chance.choice(places or range(scene.size))
    odds = Belief.from_notes(source.fans).odds(visible_fan(view))
    places = [place for place in places if odds[place] < _TOO_RISKY]
    return chance.choice(places) if places else sharp.pick(source, view, chance)


def _with_a_raise(habits: Habits, scene: Scene, chance: Random) -> Scene:
    cards = range(scene.size)
    suitable = [card for card in cards if habits.places(scene._replace(raised=card))]
    needed = suitable and not habits.places(scene)
    raises = needed or chance.random() < habits.feints
    return scene._replace(raised=chance.choice(suitable or cards) if raises else None)


def _looks(habits: Habits, size: int, maid_at: int | None, chance: Random) -> tuple[Look, ...]:
    if tell := FACE_TELLS.get(habits.tell):
        return faces.telling(tell, size, maid_at, chance, masked=habits.masks)
    return faces.meaningless(size, chance)
