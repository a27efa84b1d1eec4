"""Lays out the badges: an emblem from drawings/, on a coloured ground, in its family's frame."""

from collections.abc import Iterator

# Each frame, and the ground behind each emblem that it holds.
FRAMES = {
    "rosette": {
        "first-match": "#fff0b3",
        "first-win": "#cdeef5",
        "first-bonnet": "#c5cdf5",
        "pass-the-parcel": "#ffdcc4",
        "good-company": "#dcf0b8",
        "tea-party": "#f9c9cf",
    },
    "sunburst": {
        "hat-trick": "#8fd3c3",
        "charmed-life": "#fff4d6",
        "never-met-her": "#b5476f",
        "cherry-picker": "#cdeef5",
        "early-bird": "#92c9ee",
        "by-a-whisker": "#ffd2bd",
        "tournament-champion": "#2b7f78",
    },
    "shield": {
        "one-more-cup": "#f9c9cf",
        "furniture": "#fff0b3",
        "champion": "#a8234f",
        "sock-drawer": "#cfeedd",
        "globetrotter": "#ffdfae",
        "old-habits": "#e2d5f3",
    },
    "flower": {
        "boomerang": "#cdeef5",
        "hot-potato": "#fff0b3",
        "inseparable": "#cfeedd",
        "rainy-day": "#92c9ee",
        "forty-winks": "#4a3670",
        "toy-box": "#ffdfae",
    },
    "gem": {
        "masquerade": "#2b7f78",
        "gone-fishing": "#cdeef5",
        "ooh-cheese": "#f0c4e4",
        "wise-owl": "#fbe08a",
        "sly-fox": "#bfe3cc",
        "mind-reader": "#3d3566",
    },
    "cog": {
        "first-rung": "#cdeef5",
        "halfway-up": "#92c9ee",
        "top-of-the-ladder": "#5f83d6",
        "sure-footed": "#dcf0b8",
        "tell-tale": "#8fd3c3",
        "constellation": "#3d3566",
        "closed-book": "#ffdfae",
        "familiar-face": "#e2d5f3",
        "no-stranger": "#fff0b3",
        "gauntlet-week": "#a8234f",
    },
}


def symbols() -> Iterator[str]:
    """Yield every badge as a <symbol>, and the crown that the leaderboard's leader wears."""
    for frame, grounds in FRAMES.items():
        for slug, ground in grounds.items():
            layers = f'<use href="#frame-{frame}" fill="{ground}"/><use href="#emblem-{slug}"/>'
            yield _centred(f"badge-{slug}", 2, layers)
    yield _centred("crown", 3, '<use href="#leaders-crown"/>')


def _centred(name: str, pen: float, layers: str) -> str:
    return (
        f'<symbol id="{name}" viewBox="0 0 100 100">'
        f'<g transform="translate(50 50)" stroke-width="{pen}">{layers}</g></symbol>'
    )
