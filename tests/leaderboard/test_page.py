from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.export import data_about
from accounts.models import Player
from leaderboard import editions, rows
from tests.leaderboard.boards import play
from tests.support.matches import BOT, guest, record_match


def page_for(client, player, **query):
    editions.refresh()
    client.force_login(player.user)
    return client.get("/leaderboard/", {"mode": "blind"} | query)


def test_before_any_recompute_it_is_empty_and_states_the_rules(db, client):
    page = client.get("/leaderboard/?mode=blind")
    for words in ("Nobody is ranked here yet", "ranks luck", "latest 100", "Sign up"):
        assertContains(page, words)
    assert client.get("/leaderboard.json").json()["entries"] == []


def test_a_period_that_only_matches_have_still_leads_to_the_blind_board(db, client):
    assertContains(client.get("/leaderboard/?period=30d"), "Play luck matches")


def test_a_player_sees_their_place(club, client):
    play(club, 10, loser=1)
    assertContains(page_for(client, club[1]), "You are 4th of 4")


def test_a_player_sees_what_they_still_need(club, client):
    play(club[:3], 9)
    assertContains(page_for(client, club[0]), "1 more ranked luck match and 1 new opponent.")
    page = page_for(client, club[0], mode="bluff")
    assertContains(page, "10 more ranked bluff matches and 3 new opponents.")


def test_a_private_player_is_told_why_they_are_missing_and_others_see_nothing(club, client):
    play(club, 10)
    Player.objects.filter(pk=club[3].pk).update(private=True)
    assertContains(page_for(client, club[3]), "You are off the boards")
    assertNotContains(page_for(client, club[0]), "/players/Dee/")


def test_a_player_is_told_while_the_board_lags_behind_their_matches(club, client):
    def lags(player, mode="blind"):
        client.force_login(player.user)
        return "has not caught up with your latest" in client.get(f"/leaderboard/?mode={mode}").text

    for _ in ("before any edition", "after one"):
        record_match([club[0], BOT])
        assert not lags(club[0])
        record_match(club[:2], at=timezone.now() + timedelta(milliseconds=1))
        assert [lags(club[0]), lags(club[0], mode="bluff"), lags(club[2])] == [True, False, False]
        editions.refresh()
        assert not lags(club[0])


def test_history_marks_the_matches_that_were_ranked(club, client):
    def marked():
        entries = client.get("/matches/").text.split('<li class="entry')[1:]
        return [">Ranked<" in entry for entry in reversed(entries)]

    client.force_login(club[0].user)
    play([club[0], guest()], 1, day=2)
    play(club[:2], 11, minute=1)
    assert marked() == [False] * 12
    editions.refresh()
    assert marked() == [False, *[True] * 10, False]

    # Dealt before the others and stored after them, it takes the tenth one's allowance.
    play(club[:2], 1)
    editions.refresh()
    assert marked() == [False, *[True] * 10, False, False]


@pytest.mark.parametrize(
    ("page", "ranks"),
    [("", [1, 2, 3]), ("2", [4]), ("9" * 30, [4]), ("two", [1, 2, 3]), ("\0", [1, 2, 3])],
)
def test_any_page_number_gets_a_page(club, client, monkeypatch, page, ranks):
    monkeypatch.setattr(rows, "PLACES_PER_PAGE", 3)
    for loser in range(4):
        play(club, 1 + loser, day=1 + loser, loser=loser)
    assert page_for(client, club[0], page=page).status_code == 200
    entries = client.get("/leaderboard.json", {"page": page}).json()["entries"]
    assert [entry["rank"] for entry in entries] == ranks


@pytest.mark.parametrize("query", [{"mode": "deaf"}, {"period": "7d"}, {"mode": "\0"}])
def test_an_unknown_board_is_explained(db, client, query):
    assertContains(client.get("/leaderboard/", query), "a board that does not exist")
    reply = client.get("/leaderboard.json", query)
    assert (reply.status_code, "blind or bluff" in reply.json()["error"]) == (400, True)


def test_standings_are_in_a_players_data_download(club):
    play(club, 10, loser=0)
    editions.refresh()
    standings = data_about(club[0])["leaderboard"]
    assert [(each["period"], each["rank"]) for each in standings] == [("30d", 4), ("all", 4)]
