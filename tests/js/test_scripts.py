"""Runs the scripts' unit tests in Node, on the words, states and deals that the server makes."""

import json
import os
import subprocess
from pathlib import Path
from random import Random

import pytest
from django.conf import settings

from games.engine.match import MatchState
from games.engine.record import record
from games.engine.rulesets import RULESETS
from games.views.replay import deal_to_check
from games.wording.browser import script_for
from games.wording.rulesets import GUIDES
from tests.games.table.sitting import Sitting
from tests.support.waiting import program

UNIT_TESTS = sorted(Path(__file__).parent.glob("*.test.js"))


def states():
    """What Ana, the host, sees in each phase. Ben gives up."""
    sitting = Sitting("Ana", "Ben", "Cy")
    lobby = sitting.state("Ana")
    playing = sitting.start().state("Ana")
    sitting.send("Ben", "forfeit")
    return {"lobby": lobby, "playing": playing, "finished": sitting.state("Ana")}


def deals():
    for rules in RULESETS.values():
        for seats in (rules.min_seats, rules.max_seats):
            match = MatchState.start(rules, seats, Random(seats).randbytes(32), bluff=False)
            while match.result is None:
                match = match.hurry()
            yield deal_to_check(record(match))


@pytest.fixture(scope="module")
def from_server(tmp_path_factory):
    given = {
        "words": {code: script_for(code).source.decode() for code, _ in settings.LANGUAGES},
        "losingCards": {guide.id: guide.losing_card for guide in GUIDES.values()},
        "states": states(),
        "deals": list(deals()),
    }
    path = tmp_path_factory.mktemp("js") / "from-server.json"
    path.write_text(json.dumps(given))
    return path


@pytest.mark.parametrize("path", UNIT_TESTS, ids=lambda path: path.name)
def test_in_node(path, from_server):
    node = program("node", install="apt-get install nodejs")
    run = subprocess.run(
        [node, "--test", "--test-reporter=spec", path],
        env=os.environ | {"OLDMAID_TEST_FROM_SERVER": str(from_server)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert run.returncode == 0, run.stdout + run.stderr
