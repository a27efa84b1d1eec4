"""Templates point downwards, as imports do. An upper app reaches a lower page through a slot.

The frame and the notices, outside the apps' folders, are the site's own, and may name any app.
"""

import re

import pytest
from django.template.backends.django import get_installed_libraries

from tests.support.site import ROOT

ABOVE = {
    "accounts": {"games", "badges", "ladder", "leaderboard", "notices", "tournaments"},
    "games": {"badges", "ladder", "leaderboard", "notices", "tournaments"},
    "badges": set(),
    "ladder": {"badges", "leaderboard", "notices", "tournaments"},
    "leaderboard": {"badges"},
    "notices": {"badges", "ladder", "leaderboard", "tournaments"},
    "tournaments": {"badges", "ladder", "leaderboard", "notices"},
}
# allauth chooses the name of its own folder.
FOLDERS = {"account": "accounts", **{app: app for app in ABOVE}}


def apps_named_in(source):
    """By a tag library, a route or a template."""
    modules = get_installed_libraries()
    loaded = " ".join(re.findall(r"{% load (.*?) %}", source)).split()
    tags = " ".join(re.findall(r"{%.*?%}", source))
    return {
        *(modules[name].partition(".")[0] for name in loaded if name in modules),
        *re.findall(r"""["'](\w+)[:/]""", tags),
    }


@pytest.mark.parametrize(("folder", "app"), FOLDERS.items())
def test_no_template_names_an_app_above_its_own(folder, app):
    files = [path for path in (ROOT / "templates" / folder).rglob("*") if path.is_file()]
    named = {path: apps_named_in(path.read_text("utf-8")) & ABOVE[app] for path in files}
    assert named
    assert {path: apps for path, apps in named.items() if apps} == {}


@pytest.mark.parametrize(
    "source",
    ["{% load badges %}", "{% url 'badges:gallery' %}", '{% include "badges/badge.html" %}'],
)
def test_each_way_of_naming_an_app_is_seen(source):
    assert apps_named_in(source) == {"badges"}
