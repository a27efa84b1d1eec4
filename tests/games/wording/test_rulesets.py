"""A rule set is a row, its art and its rules page. Nothing else knows one from another."""

import re
from pathlib import Path

import pytest

from games.engine.rulesets import FACE_DOWN, RULESETS
from games.wording.cards import face_of

ROOT = Path(__file__).resolve().parents[3]
ANY_ID = "|".join(RULESETS)
each_rule_set = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)


def occurrences(pattern, *globs):
    files = [file for glob in globs for file in ROOT.glob(glob)]
    assert files
    return [
        f"{file.relative_to(ROOT)}: {found[0]}"
        for file in files
        for found in re.finditer(pattern, file.read_text())
    ]


def test_no_script_style_or_tag_names_a_rule_set():
    as_text_or_key = rf"""["'`]({ANY_ID})["'`]|\b({ANY_ID}):|[=-]({ANY_ID})\b"""
    code = ("static/js/**/*.js", "static/css/**/*.css", "*/templatetags/*.py", "games/wording/*.py")
    assert occurrences(as_text_or_key, *code) == []


def test_no_template_asks_which_rule_set_it_has():
    """It may still link to one, or borrow a picture from one."""
    in_a_condition = rf"""\{{% (el)?if [^%]*["'][^%]*\b({ANY_ID})\b"""
    assert occurrences(in_a_condition, "templates/**/*.html") == []


@each_rule_set
def test_every_card_has_a_name_and_a_picture(rules):
    sprites = {file.stem: file.read_text() for file in ROOT.glob("static/art/*.svg")}
    for face in (face_of(card, rules) for card in rules.pack):
        assert f'id="{face.symbol}"' in sprites[face.sprite]
        assert face.name in face.in_sentence
    assert rules.emblem in (*rules.pack, FACE_DOWN)


def test_a_card_stars_only_in_its_own_rule_set():
    names = [face_of("QS", RULESETS[rules]).name for rules in ("standard", "classic")]
    assert names == ["Old Maid", "queen of spades"]
