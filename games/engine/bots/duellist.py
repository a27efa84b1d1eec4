"""A duel's opponent keeps to the habits that it was given."""

from dataclasses import dataclass
from random import Random

from games.engine.bots import sharp
from games.engine.bots.belief import Belief
from games.engine.bots.fans import arrange
from games.engine.bots.memory import Opponent, visible_fan
from games.engine.bots.patterns import Scene, positions
from games.engine.match import Offer
from games.engine.view import SeatView

_TOO_RISKY = 1.5
"""A learner resists its weakness for a card this many times likelier than most to be the Maid."""
PATIENCE = 30
"""After this many draws it picks at random, or two firm habits could swap the Maid for ever."""


@dataclass(frozen=True, slots=True)
class Habits:
    """Stored as JSON with a room and with a duel, so its field names and ids are a format."""

    tell: str
    """Where it puts the Old Maid: one of `PATTERNS`."""
    weakness: str
    """Where it reaches: one of `PATTERNS`."""
    firmness: float = 1.0
    """The share of turns on which it keeps to them."""
    feints: float = 0.0
    """The share of fans in which it raises a card although its tell needs none raised."""
    learns: bool = False
    """Whether it plays as a sharp on its other turns, rather than at random."""


def offer(habits: Habits, drawer: Opponent, view: SeatView, chance: Random) -> Offer:
    """The raised position is chosen alike with the Old Maid and without."""
    scene = Scene.of(view)
    scene = scene._replace(raised=_raised(habits, scene, chance))
    places = positions(habits.tell, scene) if chance.random() < habits.firmness else []
    if not places and habits.learns and (trap := sharp.trap(drawer, view, chance)):
        return trap
    return Offer(arrange(view, chance.choice(places or range(scene.size)), chance), scene.raised)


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


def _raised(habits: Habits, scene: Scene, chance: Random) -> int | None:
    cards = range(scene.size)
    suitable = [card for card in cards if positions(habits.tell, scene._replace(raised=card))]
    needed = suitable and not positions(habits.tell, scene)
    return chance.choice(suitable or cards) if needed or chance.random() < habits.feints else None
