import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Player
from accounts.signals import data_requested
from leaderboard import boards, editions
from tests.leaderboard.boards import play


def page_for(client, player, **query):
    editions.refresh()
    client.force_login(player.user)
    return client.get("/leaderboard/", query)


def test_before_any_recompute_it_is_empty_and_states_the_rules(db, client):
    page = client.get("/leaderboard/")
    for words in ("Nobody is ranked here yet", "ranks luck", "latest 100", "Sign up"):
        assertContains(page, words)
    assert client.get("/leaderboard.json").json()["entries"] == []


def test_a_player_sees_their_place(club, client):
    play(club, 10, loser=1)
    assertContains(page_for(client, club[1]), "You are 4th of 4")


def test_a_player_sees_what_they_still_need(club, client):
    play(club[:3], 9)
    assertContains(page_for(client, club[0]), "1 more ranked blind match and 1 new opponent.")
    page = page_for(client, club[0], mode="bluff")
    assertContains(page, "10 more ranked bluff matches and 3 new opponents.")


def test_a_private_player_is_told_why_they_are_missing_and_others_see_nothing(club, client):
    play(club, 10)
    Player.objects.filter(pk=club[3].pk).update(private=True)
    assertContains(page_for(client, club[3]), "You are off the boards")
    assertNotContains(page_for(client, club[0]), "/players/Dee/")


@pytest.mark.parametrize(
    ("page", "ranks"),
    [("", [1, 2, 3]), ("2", [4]), ("9" * 30, [4]), ("two", [1, 2, 3]), ("\0", [1, 2, 3])],
)
def test_any_page_number_gets_a_page(club, client, monkeypatch, page, ranks):
    monkeypatch.setattr(boards, "PLACES_PER_PAGE", 3)
    play(club, 10)
    assert page_for(client, club[0], page=page).status_code == 200
    entries = client.get("/leaderboard.json", {"page": page}).json()["entries"]
    assert [entry["rank"] for entry in entries] == ranks


@pytest.mark.parametrize("query", [{"mode": "deaf"}, {"period": "7d"}, {"mode": "\0"}])
def test_an_unknown_board_is_a_bad_request(db, client, query):
    assert client.get("/leaderboard/", query).status_code == 400
    reply = client.get("/leaderboard.json", query)
    assert (reply.status_code, "blind or bluff" in reply.json()["error"]) == (400, True)


def test_standings_are_in_a_players_data_download(club):
    play(club, 10, loser=0)
    editions.refresh()
    answers = [answer for _, answer in data_requested.send(None, player=club[0])]
    (standings,) = [answer["leaderboard"] for answer in answers if "leaderboard" in answer]
    assert [(each["period"], each["rank"]) for each in standings] == [("30d", 4), ("all", 4)]
