"""How each character carries itself: its wandering finger, and its reactions."""

from random import Random
from typing import Literal, NamedTuple

from games.engine.bots.characters import Character
from games.engine.emotes import Emote
from games.engine.view import SeatView

Moment = Literal["lost", "safe", "stung", "rid", "paired", "kept", "gave"]
"""`stung` and `rid` are drawing and losing the Old Maid; `kept` and `gave`, any unpaired card."""

_RATES: dict[Moment, float] = {
    "lost": 0.7,
    "safe": 0.6,
    "stung": 0.7,
    "rid": 0.6,
    "paired": 0.12,
    "kept": 0.1,
    "gave": 0.1,
}


class Manner(NamedTuple):
    hovers: tuple[int, int]
    """The fewest and most cards that its finger lingers on before the one it takes."""
    emotes: dict[Moment, Emote]


_MANNERS = {
    "pip": Manner(
        (0, 1),
        {"lost": "laugh", "safe": "clap", "stung": "gasp", "rid": "laugh", "paired": "clap"},
    ),
    "dot": Manner((1, 2), {"lost": "gasp", "safe": "phew", "stung": "gasp", "rid": "phew"}),
    "biscuit": Manner(
        (0, 2),
        {"lost": "clap", "safe": "laugh", "stung": "think", "rid": "clap", "paired": "laugh"},
    ),
    "wobble": Manner(
        (2, 3),
        {"lost": "gasp", "safe": "phew", "stung": "gasp", "rid": "smirk", "paired": "phew"},
    ),
    "marlowe": Manner((1, 3), {"lost": "think", "safe": "smirk", "kept": "think", "gave": "think"}),
    "vesper": Manner((0, 1), {"lost": "clap", "safe": "smirk", "gave": "smirk"}),
    "quill": Manner((2, 3), {"lost": "think", "safe": "phew", "paired": "think", "gave": "phew"}),
    "duchess": Manner(
        (1, 2),
        {"lost": "gasp", "safe": "clap", "paired": "smirk", "kept": "gasp", "gave": "laugh"},
    ),
    "stranger": Manner((1, 2), {"lost": "clap", "safe": "smirk", "kept": "think"}),
}


def path_to(bot: Character, target: int, size: int, chance: Random) -> tuple[int, ...]:
    """A finger's way to `target`, never resting on one card twice running."""
    path = [target]
    for _ in range(chance.randint(*_MANNERS[bot.slug].hovers) if size > 1 else 0):
        path.append((path[-1] + chance.randrange(1, size)) % size)
    return tuple(reversed(path))


def reaction(bot: Character, view: SeatView, chance: Random) -> Emote | None:
    moment = _moment(bot, view)
    if moment is None or chance.random() >= _RATES[moment]:
        return None
    return _MANNERS[bot.slug].emotes.get(moment)


def _moment(bot: Character, view: SeatView) -> Moment | None:
    if view.result and view.result.loser == view.seat:
        return "lost"
    if not view.log or (view.result and view.result.reason == "forfeit"):
        return None
    draw = view.log[-1]
    if view.seat not in (draw.by, draw.source):
        return None
    drew = view.seat == draw.by
    if not view.hand:
        return "safe"
    if draw.paired:
        return "paired" if drew else None
    if not view.rules.suspects:
        # Where the losing card is a secret, even a bluff over an odd card would seem to be a hint.
        return None
    # A sharp's face answers only to what the whole table has seen, so it cannot be read.
    if bot.level == "novice" and draw.card in view.rules.suspects:
        return "stung" if drew else "rid"
    return "kept" if drew else "gave"
