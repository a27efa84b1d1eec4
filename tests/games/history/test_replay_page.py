import re
from uuid import UUID

import pytest

from games.engine.rulesets import RULESETS
from games.history.facts import facts_of
from games.templatetags.cards import card_in_sentence
from games.wording.rulesets import GUIDES
from tests.games.history.reading import words
from tests.support.matches import BOT, guest, record_match

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("rules", RULESETS)
def test_anyone_with_the_link_is_told_the_whole_match(play, client, rules):
    match = play(guest("Ana"), guest("Ben"), rules=rules, loser=1)
    page = words(client.get(match.get_absolute_url()))
    assert f"Ben was {GUIDES[rules].losers_title}" in page
    assert page.count(" takes ") == len(match.record["draws"])
    assert match.record["commitment"] in page
    assert ("Nobody could be sure" in page) == (rules in ("classic", "jijinuki"))


def test_it_says_what_was_raised_and_when_the_bait_was_taken(play, client):
    while True:
        match = play(guest("Ana"), guest("Ben"), BOT, bluff=True)
        seats = facts_of(match.record).seats
        if taken := sum(seat.baits_taken for seat in seats):
            break
    page = words(client.get(match.get_absolute_url()))
    raises = sum(draw["raised"] is not None for draw in match.record["draws"])
    assert page.count(" raises ") == raises
    assert page.count("raises the Old Maid as bait") == sum(seat.baits_set for seat in seats)
    assert page.count("takes the bait!") == taken


@pytest.mark.parametrize(
    ("rules", "card", "title"),
    [
        ("standard", "the Old Maid", "the Old Maid"),
        ("classic", "the last queen", "the Old Maid"),
        ("pictures", "the Old Maid", "the Old Maid"),
        ("babanuki", "the joker", "the Old Maid"),
        ("jijinuki", "the odd card", "the Old Maid"),
        ("black_peter", "Black Peter", "Black Peter"),
    ],
)
def test_the_losing_card_and_the_loser_are_called_what_the_table_called_them(
    play, visit, rules, card, title
):
    ana, ben = guest("Ana"), guest("Ben")
    while True:
        match = play(ana, ben, rules=rules, bluff=True, loser=1)
        if any(seat.baits_set and seat.maid_passed for seat in facts_of(match.record).seats):
            break
    reply = visit(None, match.get_absolute_url())
    page = words(reply).partition("Ben was")[2].partition("Everyone else wins.")[0]
    for sentence in (f"raises {card} as bait", f"{card} went to", f"Ben is left with {card}."):
        assert sentence in page
    assert not re.search(r"\b(she|her)\b", page, re.IGNORECASE)
    if card != "the Old Maid":
        # The loser's title stands in the heading, and beside their name.
        assert page.count("Old Maid") == 2 * title.count("Old Maid")
    assert f"Who was {title}?" in reply.text
    assert f"Ben was {title}" in words(visit(ana, "/matches/"))
    assert f"You were {title}" in words(visit(ben, "/matches/"))


def test_a_forfeit_at_the_deal_names_the_card_that_would_have_been_left(play, client):
    match = play(guest("Ana"), guest("Ben"), rules="jijinuki", forfeit=0)
    page = words(client.get(match.get_absolute_url()))
    maid = card_in_sentence(facts_of(match.record).maid)
    assert "Ana forfeits. Everyone else wins." in page
    assert f"the odd card was {maid}: the card that playing on" in page


def test_a_name_is_only_ever_text(play, client):
    match = play(guest("</script><img src=x>"), BOT, loser=0)
    assert b"<img src=x>" not in client.get(match.get_absolute_url()).content


def test_a_record_that_has_been_altered_says_so(play, client):
    match = play(guest(), BOT)
    match.record["seed"] = "00" * 32
    match.save()
    assert "The commitment is not the SHA-256" in words(client.get(match.get_absolute_url()))


@pytest.mark.parametrize("typed", [str(UUID(int=1)), "1", "%00", "9" * 5000], ids=len)
def test_a_bad_id_is_not_found(client, typed):
    assert client.get(f"/matches/{typed}/").status_code == 404


@pytest.mark.parametrize(
    ("move", "said", "unsaid"),
    [
        ("hurry", "An automatic draw.", "Time runs out"),
        ("time_out", "Time runs out", "An automatic"),
    ],
)
def test_it_says_that_time_ran_out_only_if_it_did(client, move, said, unsaid):
    match = record_match([guest("Ana"), guest("Ben")], move=lambda it, *_: getattr(it, move)())
    page = words(client.get(match.get_absolute_url()))
    assert page.count(said) == len(match.record["draws"]) > 0
    assert unsaid not in page
    assert ("timed out" in page) == (move == "time_out")
