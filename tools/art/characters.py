"""Lays out the picture cards, avatars, bots and emotes from the parts in drawings/."""

from collections.abc import Iterator

# The ground behind each character, and the colour of its clothes.
ANIMALS = {
    "fox": ("#ffdfae", "#2f8062"),
    "owl": ("#e2d5f3", "#6a4a94"),
    "frog": ("#dcf0b8", "#fff4d6"),
    "bear": ("#bfe3cc", "#3c6fb5"),
    "cat": ("#ffd2bd", "#f0b63e"),
    "duck": ("#92c9ee", "#fbd23c"),
    "pig": ("#fff0b3", "#4a86b8"),
    "bunny": ("#8fd3c3", "#d8527c"),
    "fish": ("#cdeef5", ""),
    "lion": ("#fbe08a", "#7656a3"),
    "mouse": ("#c5cdf5", "#2f8f8a"),
    "bee": ("#f0c4e4", "#3b2324"),
}
# Novices are on pale grounds and sharps on deep ones.
BOTS = {
    "pip": ("#fff0b3", "#e07b2c"),
    "dot": ("#cfeedd", "#4a4354"),
    "biscuit": ("#cfe6f7", "#c9354a"),
    "wobble": ("#ffdcc4", "#3c6fb5"),
    "marlowe": ("#456a9c", "#b8935a"),
    "vesper": ("#b5476f", "#4a3670"),
    "quill": ("#6b4f96", "#332d3a"),
    "duchess": ("#2b7f78", "#a8234f"),
    "stranger": ("#2c2f5e", "var(--cloak, #4565b3)"),
}
EMOTES = ["gasp", "laugh", "smirk", "think", "phew", "clap"]


def symbols() -> Iterator[str]:
    """Yield every character as a <symbol>."""
    for name, (ground, clothes) in ANIMALS.items():
        yield _picture_card(name, ground)
        head = f'<use href="#head-{name}" x="50" y="{53 if clothes else 50}"/>'
        yield _avatar(f"avatar-{name}", ground, clothes, head)
    corner = '<use href="#maid-winking" transform="translate(16 20)scale(.2)" stroke-width="4"/>'
    yield _symbol("card-OM", 140, 1.4, '<use href="#maid-portrait"/>', corner)
    for name, (ground, clothes) in BOTS.items():
        yield _avatar(f"bot-{name}", ground, clothes, f'<use href="#toy-{name}"/>')
    for name in EMOTES:
        yield _symbol(f"emote-{name}", 100, 3.4, f'<use href="#face-{name}"/>')


def _picture_card(name: str, ground: str) -> str:
    head = f'<use href="#head-{name}"/>'
    return _symbol(
        f"card-{name}",
        140,
        2.2,
        '<use href="#paper"/>',
        f'<use href="#picture-ground" fill="{ground}"/>',
        f'<g transform="translate(53 66)scale(.84)"><use href="#body-{name}"/>{head}</g>',
        f'<g transform="translate(17 21)scale(.34)" stroke-width="3.2">{head}</g>',
    )


def _avatar(name: str, ground: str, clothes: str, head: str) -> str:
    disc = f'<circle cx="50" cy="50" r="49" fill="{ground}" stroke="none"/>'
    shoulders = [f'<use href="#shoulders" fill="{clothes}"/>'] if clothes else []
    return _symbol(name, 100, 2.4, disc, *shoulders, head, '<use href="#avatar-rim"/>')


def _symbol(name: str, height: int, pen: float, *layers: str) -> str:
    body = "\n  ".join(layers)
    return (
        f'<symbol id="{name}" viewBox="0 0 100 {height}"><g stroke-width="{pen}">\n'
        f"  {body}\n</g></symbol>"
    )
