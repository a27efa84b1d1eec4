"""The manual stays short, and every link to it leads somewhere."""

import re
import subprocess

import pytest

from tests.support.site import ROOT

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MOST_WORDS = 17_000


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_the_manual_is_short():
    assert sum(len(page.read_text().split()) for page in MANUAL) <= MOST_WORDS


@pytest.mark.parametrize(
    "page", [*MANUAL, ROOT / "CHANGELOG.md", ROOT / "benchmarks/README.md"], ids=lambda it: it.name
)
def test_every_link_leads_to_a_file_and_a_heading(page):
    links = re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text := page.read_text())
    assert len(links) == text.count("](")
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_in(target), f"{path}#{anchor}"


def test_the_code_names_only_pages_that_exist():
    folders = [each for each in ROOT.iterdir() if each.is_dir() and each.name[0] != "."]
    search = ["grep", "-rIohE", "--exclude-dir=node_modules", r"docs/[a-z-]+\.md"]
    own = [each for each in folders if each.name != "node_modules"]
    named = set(subprocess.check_output([*search, *own], text=True).split())
    assert named
    assert {each for each in named if not (ROOT / each).exists()} == set()
