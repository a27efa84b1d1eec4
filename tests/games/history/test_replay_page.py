from uuid import UUID

import pytest

from games.engine.rulesets import RULESETS
from games.history.facts import facts_of
from games.templatetags.art import card_name
from tests.games.history.reading import words
from tests.support.matches import BOT, guest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("rules", RULESETS)
def test_anyone_with_the_link_is_told_the_whole_match(play, client, rules):
    match = play(guest("Ana"), guest("Ben"), rules=rules, loser=1)
    page = words(client.get(match.get_absolute_url()))
    assert "Ben was the Old Maid" in page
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
    assert page.count(" raises ") == sum(seat.raised for seat in seats)
    assert page.count("raises the Old Maid as bait") == sum(seat.baits_set for seat in seats)
    assert page.count("takes the bait!") == taken


def test_a_forfeit_at_the_deal_names_the_card_that_would_have_been_left(play, client):
    match = play(guest("Ana"), guest("Ben"), rules="jijinuki", forfeit=0)
    page = words(client.get(match.get_absolute_url()))
    maid = card_name(facts_of(match.record).maid).lower()
    assert "Ana forfeits. Everyone else wins." in page
    assert f"she was the {maid}: the card that playing on" in page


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
