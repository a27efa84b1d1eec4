import re

import pytest

from games.engine.rulesets import RULESETS
from games.wording.rulesets import GUIDES

pytestmark = pytest.mark.django_db
each_rule_set = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)

VERDICTS = {"A pair": True, "Twins!": True, "No pair": False, "Not twins": False}


def examples(response):
    """The cards and the verdict of each picture on a page."""
    return [
        (context["cards"].split(), context["verdict"])
        for template, context in zip(response.templates, response.context, strict=True)
        if template.name == "games/rules/example.html"
    ]


def test_every_rule_set_is_a_link_away_from_the_rules(client):
    linked = re.findall(r'href="/rules/(\w+)/"', client.get("/rules/").text)
    assert set(linked) == set(RULESETS)


@each_rule_set
def test_a_page_gives_the_seats_and_the_neighbour(client, rules):
    page = client.get(f"/rules/{rules.id}/").text
    assert f"<h1>{rules.name.key}</h1>" in page
    assert f"<dd>2–{rules.max_seats}</dd>" in page
    assert ("Next player" in page) == (rules.id == "standard")


@each_rule_set
def test_the_engine_agrees_with_every_picture(client, rules):
    pictures = examples(client.get(f"/rules/{rules.id}/"))
    judged = [(cards, VERDICTS[verdict]) for cards, verdict in pictures if verdict in VERDICTS]
    assert judged
    assert all(rules.pairs(*cards) is pair for cards, pair in judged)
    assert {card for cards, _ in pictures for card in cards} <= {*rules.pack, "back"}


def test_the_picture_deck_shows_its_twelve_animals():
    assert len(GUIDES["pictures"].cast) == 12


def test_the_usual_questions_are_answered(client):
    page = client.get("/rules/").text
    questions = " ".join(re.findall(r"<summary>(.+)</summary>\s*<p>", page)).lower()
    for topic in (
        *("how many", "which card", "suits", "three of a kind"),
        *("who wins", "free", "register", "fair"),
    ):
        assert topic in questions


def test_an_unknown_rule_set_is_not_found(client):
    assert client.get("/rules/poker/").status_code == 404
