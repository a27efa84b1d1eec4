"""The art holds everything that the pages ask of it, in a form that every browser can draw."""

import gzip
import struct
from xml.etree import ElementTree

import pytest

from games.engine.bots.faces import LOOKS
from tools.art.build import ART, build

ANIMALS = "fox owl frog bear cat duck pig bunny fish lion mouse bee"
BOTS = "pip dot biscuit wobble marlowe vesper quill duchess stranger"
EMOTES = "gasp laugh smirk think phew clap"
ICONS = """sound-on sound-off pause play copy share close check plus minus shuffle raise flag leave
    menu help log offline away safe host account bot eye link chevron-left chevron-right first last
    smile smile-off download trophy lock star star-full notebook flame calendar die"""
DECK = " ".join(rank + suit for rank in "A23456789TJQK" for suit in "SHDC")
CARD, ROUND, ICON = "0 0 100 140", "0 0 100 100", "0 0 24 24"
FACE = "-40 -40 80 80"

GZIPPED_BUDGETS = {
    "animal-faces.svg": 4_000,
    "badges.svg": 12_000,
    "cards.svg": 14_000,
    "characters.svg": 20_000,
    "faces.svg": 7_000,
    "icons.svg": 3_000,
    "logo.svg": 4_000,
    "mascot.svg": 4_000,
    "mascot-asleep.svg": 4_000,
    "mascot-puzzled.svg": 4_000,
}
# Gradients, clips and the like fail through an external <use> in some browsers, styles break the
# content security policy, and text varies with the device's fonts.
PORTABLE_TAGS = {"svg", "defs", "symbol", "g", "use", "path", "rect", "circle", "ellipse"}


def elements(name):
    return list(ElementTree.parse(ART / name).iter())


@pytest.mark.parametrize(
    ("sprite", "prefix", "names", "view_box"),
    [
        ("cards.svg", "card-", f"{DECK} JK back maid peter", CARD),
        ("characters.svg", "card-", f"{ANIMALS} OM", CARD),
        ("characters.svg", "avatar-", ANIMALS, ROUND),
        ("characters.svg", "bot-", BOTS, ROUND),
        ("characters.svg", "emote-", EMOTES, ROUND),
        ("characters.svg", "", "bonnet", ROUND),
        ("icons.svg", "icon-", ICONS, ICON),
    ],
    ids=["deck", "pictures", "avatars", "bots", "emotes", "bonnet", "icons"],
)
def test_every_symbol_is_drawn(sprite, prefix, names, view_box):
    drawn = {(element.get("id"), element.get("viewBox")) for element in elements(sprite)}
    assert {(prefix + name, view_box) for name in names.split()} <= drawn


def test_every_character_has_a_large_face_and_every_look_is_drawn():
    def layers(prefix, names):
        return {
            f"{prefix}-{it}-{layer}" for it in names.split() for layer in ("bare", "rest", "trim")
        }

    def drawn(sprite):
        return {each.get("id") for each in elements(sprite) if each.get("viewBox") == FACE}

    looks = {f"look-{it}" for it in ("rest", "poker", *LOOKS, *EMOTES.split())}
    icons = {f"icon-{it}" for it in LOOKS}
    assert drawn("faces.svg") == layers("bot", BOTS) | looks | icons | {"pupils"}
    assert drawn("animal-faces.svg") == layers("avatar", ANIMALS)


@pytest.mark.parametrize("name", GZIPPED_BUDGETS)
def test_every_reference_finds_one_element(name):
    tree = elements(name)
    targets = [f"#{element.get('id')}" for element in tree if element.get("id")]
    assert len(targets) == len(set(targets))
    assert {element.get("href") for element in tree if element.get("href")} <= set(targets)


@pytest.mark.parametrize("name", GZIPPED_BUDGETS)
def test_only_portable_svg_is_used(name):
    tree = elements(name)
    assert {element.tag.partition("}")[2] for element in tree} <= PORTABLE_TAGS
    assert not [element for element in tree if "style" in element.attrib]


@pytest.mark.parametrize(("name", "budget"), GZIPPED_BUDGETS.items())
def test_files_are_small(name, budget):
    assert len(gzip.compress((ART / name).read_bytes())) <= budget


def test_a_number_card_shows_that_many_pips():
    symbols = {element.get("id"): element for element in elements("cards.svg")}
    for count, rank in enumerate("A23456789T", start=1):
        for suit in "SHDC":
            marks = symbols[f"card-{rank}{suit}"].findall(f".//*[@href='#suit-{suit}']")
            assert len(marks) == count + 2  # Each of the two corners has one as well.


def test_built_files_match_their_drawings():
    stale = [name for name, text in build().items() if (ART / name).read_text("utf-8") != text]
    assert not stale, "Run `python -m tools.art.build`."


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("icon-192.png", (192, 192)),
        ("icon-512.png", (512, 512)),
        ("icon-maskable-512.png", (512, 512)),
        ("apple-touch-icon.png", (180, 180)),
        ("preview.png", (1200, 630)),
    ],
)
def test_bitmaps_have_their_stated_size(name, size):
    header = (ART.parent / "icons" / name).read_bytes()[:24]
    assert struct.unpack(">16xII", header) == size
