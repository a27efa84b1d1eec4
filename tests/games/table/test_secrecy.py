"""The engine's views are tested with the engine. This checks the whole frame built round them."""

import json
import re

import pytest

from games.engine.record import record
from games.engine.rulesets import RULESETS
from tests.games.table.sitting import Sitting

NAMES = ("Ana", "Ben", "Cy")


@pytest.mark.parametrize("turn_seconds", [60, 86_400])
@pytest.mark.parametrize("bluff", [False, True])
@pytest.mark.parametrize("rules", RULESETS)
def test_no_state_holds_the_seed_or_a_card_that_its_viewer_has_not_held(rules, bluff, turn_seconds):
    sitting = Sitting(*NAMES, rules=rules, bluff=bluff, turn_seconds=turn_seconds).start()
    shown = []
    while sitting.state()["phase"] == "playing":
        shown += [(viewer, sitting.state(viewer)) for viewer in (*NAMES, None)]
        sitting.move()
    played = record(sitting.table.play.match)
    assert any(state["hand"] for _, state in shown)
    for viewer, state in shown:
        seat, text = state["you"], json.dumps(state)
        held = set(played["deal"][seat]) if viewer else set()
        held |= {draw["card"] for draw in played["draws"][: state["move"]] if draw["by"] == seat}
        assert set(re.findall(r'"([^"]*)"', text)) & set(RULESETS[rules].pack) <= held
        assert played["seed"] not in text
        assert not (rules == "jijinuki" and state["maids"])
    assert sitting.state()["reveal"]["seed"] == played["seed"]
