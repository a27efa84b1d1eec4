from copy import deepcopy

import pytest

from accounts.models import Player
from badges import awards
from core.wording import marked
from games.history.facts import facts_of
from games.registries import PROFILE_FIELDS
from games.services import followers, statistics
from tests.games.history.reading import tally, words
from tests.support.matches import BOT, account, guest
from tests.support.registries import registered

pytestmark = pytest.mark.django_db


def head_to_head(response):
    return words(response).partition("Head to head")[2]


def test_it_is_right_the_moment_that_a_match_ends(play, client):
    ana = account("ana")
    assert "No matches yet" in words(client.get("/players/ana/"))
    for played, loser in enumerate((0, 1, 1), start=1):
        play(ana, BOT, loser=loser)
        found = client.get("/players/ana.json").json()
        assert (found["played"], found["won"], found["lost"]) == (played, played - 1, 1)
    assert "2 wins in 3 matches, where pure chance would give 1.5" in words(
        client.get("/players/ana/")
    )


def test_other_apps_add_to_the_json(client):
    account("ana")

    def answer(player):
        return {"motto": f"{player} never bluffs"}

    with registered(PROFILE_FIELDS, answer):
        found = client.get("/players/ana.json").json()
    assert found == {"played": 0, "won": 0, "lost": 0, "badges": [], "motto": "ana never bluffs"}


def test_bot_matches_are_told_apart(play, visit):
    ana, ben = account("ana"), account("ben")
    play(ana, ben, loser=1)
    play(ana, BOT, loser=0)
    play(ana, BOT, loser=0)
    people, bots, nonsense = (
        visit(None, "/players/ana/", company=company) for company in ("people", "bots", "\0")
    )
    assert "Played1 Won1 Lost0" in words(people)
    assert "Played2 Won0 Lost2" in words(bots)
    assert "Played3 Won1 Lost2" in words(nonsense)
    assert "ben 1 match together Leading 1–0" in head_to_head(people)
    assert "(bot)" not in head_to_head(people)
    assert "ben" not in head_to_head(bots)


def test_head_to_head_follows_the_tab(play, visit):
    ana, ben = account("ana"), account("ben")
    play(ana, ben, loser=1)
    play(ana, ben, BOT, loser=0)
    everything, people, bots = (
        head_to_head(visit(None, "/players/ana/", company=company))
        for company in ("all", "people", "bots")
    )
    assert "ben 2 matches together Level 1–1" in everything
    assert "ben 1 match together Leading 1–0" in people
    assert "ben 1 match together Trailing 0–1" in bots
    assert ["(bot) 1 match together" in tab for tab in (everything, people, bots)] == [
        True,
        False,
        True,
    ]


def test_the_bonnet_and_the_link_to_the_history_follow_the_tab_and_the_badges_say_they_do_not(
    play, visit
):
    ana = account("ana")
    play(ana, guest(), loser=0)
    play(ana, BOT, loser=1)
    tabs = [visit(ana, "/players/ana/", company=each).text for each in ("all", "people", "bots")]
    assert ["#bonnet" in tab for tab in tabs] == [False, True, False]
    assert ['"/matches/?company=people"' in tab for tab in tabs] == [False, True, False]
    assert ["These are from all matches" in tab for tab in tabs] == [False, True, True]


@pytest.fixture
def long_history(play, monkeypatch):
    """Five matches wait to be counted, two to a batch. Gives the records that have been read."""
    ana, read = account("ana"), []
    for loser in (0, 0, 1, 1, 1):
        play(ana, BOT, loser=loser)
    monkeypatch.setattr(followers, "MATCHES_PER_BATCH", 2)
    for counter in (statistics, awards):
        monkeypatch.setattr(
            counter, "facts_of", lambda record: read.append(record) or facts_of(record)
        )
    return read


def test_a_visit_counts_one_batch_and_shows_no_figure_until_all_are_counted(long_history, client):
    for counted in (2, 4):
        page = client.get("/players/ana/")
        assert f"still being counted {counted} of 5 are done" in words(page)
        assert "more badges may follow" in words(page)
        assert not any(each in page.text for each in ("Played", "No matches yet", "#bonnet"))
        assert len(long_history) == 2 * counted
    page = words(client.get("/players/ana/"))
    assert "Played5 Won3 Lost2" in page
    assert "being counted" not in page


def test_the_jsons_score_is_never_behind_and_it_says_when_its_badges_are(long_history, client):
    for read, counting in ((2, True), (4, True), (5, None)):
        found = client.get("/players/ana.json").json()
        assert (found["played"], found["won"], found["lost"]) == (5, 3, 2)
        assert (len(long_history), found.get("counting")) == (read, counting)
    assert "hat-trick" in found["badges"]


def test_a_visit_does_not_race_a_worker_that_keeps_writing_first(long_history, client, monkeypatch):
    def after_a_worker(write):
        return lambda *arguments: write(*deepcopy(arguments)) and write(*arguments)

    monkeypatch.setattr(followers.Follower, "_store", after_a_worker(followers.Follower._store))
    assert "2 of 5 are done" in words(client.get("/players/ana/"))
    assert len(long_history) == 4


def test_it_shows_bait_set_and_taken(play, client):
    ana = account("ana")
    while True:
        match = play(ana, BOT, BOT, bluff=True)
        did = tally(match.record, 0)
        if did["baits_set"] and did["baits_taken"]:
            break
        match.delete()
    page = words(client.get("/players/ana/"))
    assert f"Raised card was the bait{did['baits_set']} of {did['raised']}" in page
    assert f"Took the bait{did['baits_taken']} of {did['baits_faced']}" in page


@pytest.mark.parametrize("address", ["/players/ana/", "/players/ana.json"])
def test_a_private_profile_is_its_owners_alone(visit, address):
    ana = account("ana", private=True)
    viewers = (ana, account("ben"), guest("ana"), None)
    assert [visit(each, address).status_code for each in viewers] == [200, 404, 404, 404]


def test_guests_and_banned_accounts_have_no_profile(client):
    guest("dee")
    account("ben", banned=True)
    assert {client.get(f"/players/{name}/").status_code for name in ("dee", "ben")} == {404}


def test_no_page_of_another_links_to_a_private_profile(play, visit):
    ana, shy = account("ana"), account("shy")
    replay = play(ana, shy).get_absolute_url()

    def linking():
        pages = (visit(ana, each) for each in (replay, "/players/ana/", "/matches/"))
        return [b"/players/shy/" in page.content for page in pages]

    assert linking() == [True, True, False]
    Player.objects.filter(pk=shy.pk).update(private=True)
    assert linking() == [False, False, False]


def test_head_to_head_names_only_those_whom_the_viewer_may_know(play, visit):
    ana = account("ana")
    play(ana, account("shy", private=True), guest("Grandma"))
    play(ana, guest("Stranger"), public=True)
    own, public = (head_to_head(visit(each, "/players/ana/")) for each in (ana, None))
    assert [name in own for name in ("shy", "Grandma", "Stranger")] == [True, True, False]
    assert [name in public for name in ("shy", "Grandma", "Stranger")] == [False] * 3
    assert public.count("Jolly Fox") == 2


@pytest.mark.parametrize(
    ("username", "typed"),
    [("Ana", "aNA"), ("a.json", "a.json"), ("Zoë", "ZOË"), ("a+b@c", "a+b@c")],
)
def test_any_username_finds_its_profile(client, username, typed):
    account(username)
    assert f"{marked(username)} · Old Maid" in words(client.get(f"/players/{typed}/"))
    assert client.get(f"/players/{typed}.json").json()["played"] == 0


@pytest.mark.parametrize(
    "typed", ["nobody", "an_", "%25", "ana%00", "%ff", "%ed%a0%80", "a" * 9000], ids=len
)
def test_a_bad_username_is_not_found(client, typed):
    account("ana")
    assert client.get(f"/players/{typed}/").status_code == 404
    assert client.get(f"/players/{typed}.json").status_code == 404
