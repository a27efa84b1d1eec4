"""Lays out the French deck from the parts in drawings/."""

from collections.abc import Iterator
from typing import NamedTuple

RANKS = "A23456789TJQK"
BLACK, RED = "#2b2229", "#c0223b"
SUIT_COLOURS = {"S": BLACK, "H": RED, "D": RED, "C": BLACK}
HALF_TURN = "rotate(180 50 70)"

LEFT, CENTRE, RIGHT = 38, 50, 62
TOP, MIDDLE, BOTTOM = 30, 70, 110


def _rows(*heights: int) -> list[tuple[int, int]]:
    return [(x, y) for y in heights for x in (LEFT, RIGHT)]


PIPS = {
    "2": [(CENTRE, TOP + 8), (CENTRE, BOTTOM - 8)],
    "3": [(CENTRE, TOP + 4), (CENTRE, MIDDLE), (CENTRE, BOTTOM - 4)],
    "4": _rows(TOP, BOTTOM),
    "5": [*_rows(TOP, BOTTOM), (CENTRE, MIDDLE)],
    "6": _rows(TOP, MIDDLE, BOTTOM),
    "7": [*_rows(TOP, MIDDLE, BOTTOM), (CENTRE, 50)],
    "8": [*_rows(TOP, MIDDLE, BOTTOM), (CENTRE, 50), (CENTRE, 90)],
    "9": [*_rows(22, 54, 86, 118), (CENTRE, MIDDLE)],
    "T": [*_rows(22, 54, 86, 118), (CENTRE, 38), (CENTRE, 102)],
}
PIP_SCALES = {"2": 1.35, "3": 1.35, "9": 0.9, "T": 0.9}


class Household(NamedTuple):
    """The colours of one suit's king, queen and jack."""

    ground: str
    robe: str
    skin: str
    hair: dict[str, str]


HOUSEHOLDS = {
    "S": Household(
        "#dfe8ee", "#3c5f9a", "#f3c9a5", {"K": "#e6e3ea", "Q": "#453445", "J": "#7a4a2e"}
    ),
    "H": Household(
        "#fbe5da", "#c9354a", "#fad7bb", {"K": "#d9793a", "Q": "#c8582f", "J": "#e0a548"}
    ),
    "D": Household(
        "#fbecc2", "#e07b2c", "#c98c5e", {"K": "#fffdf6", "Q": "#523129", "J": "#523129"}
    ),
    "C": Household(
        "#e1edd5", "#2f8062", "#e5ae80", {"K": "#80553a", "Q": "#8a5632", "J": "#453445"}
    ),
}


def symbols() -> Iterator[str]:
    """Yield every face as a <symbol>."""
    for suit in SUIT_COLOURS:
        for rank in RANKS:
            yield _card(rank + suit, suit, *_centre(rank, suit), _indices(rank, suit))
    yield _card("maid", "S", '<use href="#maid-portrait"/>', _index("Q", "S"))
    yield _card("peter", "S", '<use href="#peter"/>', _indices("J", "S"))
    stars = '<use href="#joker-index"/>'
    yield _card("JK", "H", '<use href="#jester"/>', _both_ways(stars))


def _card(name: str, suit: str, *layers: str) -> str:
    body = "\n  ".join(['<use href="#paper"/>', *layers])
    attributes = f'id="card-{name}" viewBox="0 0 100 140" color="{SUIT_COLOURS[suit]}"'
    return f"<symbol {attributes}>\n  {body}\n</symbol>"


def _centre(rank: str, suit: str) -> list[str]:
    if rank == "A":
        return ['<use href="#wreath"/>', _pip(suit, CENTRE, 72, 1.8)]
    if rank in PIPS:
        return [_pip(suit, x, y, PIP_SCALES.get(rank, 1), y > MIDDLE) for x, y in PIPS[rank]]
    frame = f'<use href="#court-frame" fill="{HOUSEHOLDS[suit].ground}"/>'
    return [frame, _both_ways(_figure(rank, suit)), '<use href="#court-sash"/>']


def _figure(rank: str, suit: str) -> str:
    _, robe, skin, hair = HOUSEHOLDS[suit]
    hat = f'<use href="#hat-J" fill="{robe}"/>' if rank == "J" else ""
    return (
        f'<use href="#robe-{rank}" fill="{robe}"/>'
        f'<use href="#head-{rank}" fill="{skin}" color="{hair[rank]}"/>{hat}'
        f'<use href="#prop-{rank}" fill="{skin}"/>{_pip(suit, 82, 28, 0.5)}'
    )


def _pip(suit: str, x: int, y: int, scale: float, inverted: bool = False) -> str:
    size = -scale if inverted else scale
    return f'<use href="#suit-{suit}" transform="translate({x} {y})scale({size})"/>'


def _index(rank: str, suit: str) -> str:
    """Keep within the left 30% of the card, which is all that shows in a fan."""
    pen = 'fill="none" stroke="currentColor" stroke-width="4.2"'
    return f'<use href="#rank-{rank}" x="7.5" y="9" {pen}/>{_pip(suit, 15, 44, 0.8)}'


def _indices(rank: str, suit: str) -> str:
    return _both_ways(_index(rank, suit))


def _both_ways(markup: str) -> str:
    return f'{markup}\n  <g transform="{HALF_TURN}">{markup}</g>'
