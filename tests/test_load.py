"""The load command works. What it measures is for benchmarks, and is not judged here."""

import re

import pytest

from tests.support.site import oldmaid


@pytest.mark.drill
def test_it_plays_matches_on_a_site_of_its_own_and_reports_memory(tmp_path):
    ran = oldmaid("load", "play", "--tables", 2, "--seconds", 1, OLDMAID_DATA_DIR=tmp_path)
    assert ran.returncode == 0, ran.stderr
    assert len(re.findall(r"moves/s.* MB", ran.stdout)) == 10
    assert re.search(r" [1-9]\d* moves/s", ran.stdout)
    assert not (tmp_path / "oldmaid.sqlite3").exists()


def test_it_loads_nothing_beyond_this_machine(tmp_path):
    ran = oldmaid("load", "play", "--url", "not-an-address", OLDMAID_DATA_DIR=tmp_path)
    assert (ran.returncode, "on this machine" in ran.stderr) == (2, True)
