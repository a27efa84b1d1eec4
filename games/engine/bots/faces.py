"""How a duel's opponent looks as a finger nears each of its cards.

Looks are public and habits are stored by these ids, so none is renamed or given another meaning.
"""

from collections.abc import Mapping
from random import Random
from typing import Literal, NamedTuple, get_args

Look = Literal["calm", "smile", "worry", "surprise", "twitch", "left", "right"]
"""`left` and `right` are glances, towards the start and the end of the fan."""
LOOKS: tuple[Look, ...] = get_args(Look)
_FROM_AFAR = 0.5
"""How often a tell that carries shows over a card that is not next to her."""


class FaceTell(NamedTuple):
    signs: Mapping[int, Look]
    """The look over each card that always shows it, by its distance to the right of her."""
    carries: bool = False
    """Whether a neighbour's look may also show further out on that side."""

    def sign(self, distance: int, chance: Random) -> Look | None:
        if self.carries and abs(distance) > 1 and chance.random() < _FROM_AFAR:
            distance //= abs(distance)
        return self.signs.get(distance)


FACE_TELLS = {
    "smiles": FaceTell({0: "smile"}),
    "worries": FaceTell({0: "worry"}),
    "twitches": FaceTell({-1: "twitch", 1: "twitch"}),
    "glances": FaceTell({-1: "right", 1: "left"}, carries=True),
}


def telling(
    tell: FaceTell, size: int, maid_at: int | None, chance: Random, *, masked: bool
) -> tuple[Look, ...]:
    """A look for each card. The tell's own looks never show by chance, so they always mean her."""
    spare = [look for look in LOOKS if look not in tell.signs.values()]

    def over(position: int) -> Look:
        sign = None if maid_at is None else tell.sign(position - maid_at, chance)
        return sign or (chance.choice(spare) if masked else "calm")

    return tuple(map(over, range(size)))


def meaningless(size: int, chance: Random) -> tuple[Look, ...]:
    return tuple(chance.choices(LOOKS, k=size))
