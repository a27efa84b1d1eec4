"""Code asks a table's kind a question, and never which kind it is."""

import re
from itertools import combinations
from pathlib import Path
from typing import get_args

import pytest

from games.table.kinds import Directed, Kind, Managed, Private, Public
from tests.games.table.sitting import Sitting

ROOT = Path(__file__).parents[3]
QUESTIONS = ("listed", "by_invitation", "reserved", "run_by_players")
NAMES = "|".join(kind.__name__ for kind in get_args(Kind))
ASKS_WHICH = {
    "*.py": rf"(isinstance\(.*|case |[=!]= |is |is not )\b({NAMES})\b|type\(\S*kind\)"
    r"|kind\.__|\.directed\b|(if|not|and|or|bool\() ?\S*kind\.occasion",
    "*.js": r"\b(directed|managed)\b",
    "*.html": r"\bdirected\b|data-managed|{% (el)?if (not )?(\S*kind\.)?occasion %}",
}


def sources(pattern):
    apps = [path.parent for path in ROOT.glob("*/apps.py")]
    folders = (*apps, ROOT / "static/js", ROOT / "templates")
    return [path for folder in folders for path in folder.rglob(pattern)]


@pytest.mark.parametrize("pattern", ASKS_WHICH)
def test_nothing_asks_which_kind_a_table_is(pattern):
    assert len(sources(pattern)) > 50
    asking = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in sources(pattern)
        for line in path.read_text().splitlines()
        if re.search(ASKS_WHICH[pattern], line)
    ]
    assert asking == []


def test_no_question_is_another_in_other_words():
    constants = {
        name: [getattr(kind, name) for kind in get_args(Kind)]
        for name in dir(Managed)
        if all(isinstance(getattr(kind, name, None), bool) for kind in get_args(Kind))
    }
    assert set(constants) == set(QUESTIONS)
    for one, other in combinations(constants.values(), 2):
        assert {a == b for a, b in zip(one, other, strict=True)} == {True, False}


@pytest.mark.parametrize(
    ("kind", "true"),
    [
        (Private(), {"by_invitation", "run_by_players"}),
        (Public(), {"public", "run_by_players"}),
        (Managed("duel"), {"reserved", "run_by_players"}),
        (Directed("cup"), {"reserved", "directed"}),
    ],
)
def test_the_state_gives_the_answers(kind, true):
    sitting = Sitting()
    sitting.table = sitting.table.but(kind=kind)
    fields = ("public", "by_invitation", "reserved", "run_by_players", "directed")
    assert {name for name in fields if sitting.state()[name]} == true
