import pytest

from accounts.models import Player
from games.signals import profile_requested
from tests.games.history.reading import tally, words
from tests.support.matches import BOT, account, guest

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

    def answer(player, **kwargs):
        return {"motto": f"{player} never bluffs"}

    profile_requested.connect(answer)
    found = client.get("/players/ana.json").json()
    profile_requested.disconnect(answer)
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
    assert f"{username} · Old Maid" in words(client.get(f"/players/{typed}/"))
    assert client.get(f"/players/{typed}.json").json()["played"] == 0


@pytest.mark.parametrize(
    "typed", ["nobody", "an_", "%25", "ana%00", "%ff", "%ed%a0%80", "a" * 9000], ids=len
)
def test_a_bad_username_is_not_found(client, typed):
    account("ana")
    assert client.get(f"/players/{typed}/").status_code == 404
    assert client.get(f"/players/{typed}.json").status_code == 404
