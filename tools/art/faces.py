"""Lays out the large faces, in the layers that static/js/lib/face.js stacks.

Every head is moved so that its eyes lie at (-11, 0) and (11, 0), with room for a mouth from 13 to
26 below. So one drawing of each look fits them all.
"""

from collections.abc import Iterator

from tools.art.characters import ANIMALS, BOTS, EMOTES

ANSWERS = ["calm", "smile", "worry", "surprise", "twitch", "left", "right"]
# The point between the eyes, in each bare head's own drawing.
BOT_CENTRES = {
    "pip": (49, 52),
    "dot": (50, 54),
    "biscuit": (50, 47),
    "wobble": (49.5, 44),
    "marlowe": (50, 51),
    "vesper": (50, 52),
    "quill": (50, 51),
    "duchess": (50, 53),
    "stranger": (50, 52),
}
ANIMAL_CENTRE = (0, -2)


def looks() -> Iterator[str]:
    """Yield what every face shares, and a small icon of each answer."""
    yield _layer("pupils", '<use href="#both-pupils"/>')
    for name in ["rest", "poker", *ANSWERS, *EMOTES]:
        yield _layer(f"look-{name}", f'<use href="#features-{name}"/>')
    for name in ANSWERS:
        yield _layer(f"icon-{name}", f'<use href="#small-{name}" stroke-width="5"/>')


def opponents() -> Iterator[str]:
    for name, (_, clothes) in BOTS.items():
        yield from _character(f"bot-{name}", name, clothes, BOT_CENTRES[name])


def animals() -> Iterator[str]:
    for name, (_, clothes) in ANIMALS.items():
        yield from _character(f"avatar-{name}", name, clothes, ANIMAL_CENTRE)


def _character(avatar: str, name: str, clothes: str, centre: tuple[float, float]) -> Iterator[str]:
    collar = f'<use href="#collar" fill="{clothes}"/>' if clothes else ""
    head = f'<use href="#bare-{name}" x="{-centre[0]}" y="{-centre[1]}"/>'
    yield _layer(f"{avatar}-bare", collar + head)
    yield _layer(f"{avatar}-rest", f'<use href="#rest-{name}"/>')
    yield _layer(f"{avatar}-trim", f'<use href="#trim-{name}"/>')


def _layer(name: str, body: str) -> str:
    return (
        f'<symbol id="{name}" overflow="visible" viewBox="-40 -40 80 80">'
        f'<g stroke-width="1.8">{body}</g></symbol>'
    )
