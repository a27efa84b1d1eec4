"""A player has one rank, wherever it shows, and it is right at every moment."""

import re

import pytest
from django.test import Client

from accounts import players
from accounts.export import data_about
from leaderboard import editions, rows
from tests.leaderboard.boards import play
from tests.support.matches import account

LEAVING = {
    "private": lambda player: players.change(player, private=True),
    "banned": players.ban,
    "deleted": players.delete,
}


@pytest.fixture
def five(club):
    """Ana has the best rating, and Eve the worst. The three between them are level."""
    everyone = [*club, account("Eve")]
    for seat, losses in enumerate((0, 2, 2, 2, 4)):
        play(everyone, losses, day=1 + seat, loser=seat)
    editions.refresh()
    return everyone


def assert_ranks(everyone, expected):
    client = Client()
    pages = range(1, client.get("/leaderboard.json").json()["pages"] + 1)
    entries = [
        e for n in pages for e in client.get(f"/leaderboard.json?page={n}").json()["entries"]
    ]
    assert [(entry["username"], entry["rank"]) for entry in entries] == list(expected.items())

    shown = "".join(client.get(f"/leaderboard/?mode=blind&page={number}").text for number in pages)
    ranks = re.findall(r'class="(?:podium__step|place__rank)">(\d+)', shown)
    assert list(map(int, ranks)) == list(expected.values())
    assert shown.count('class="podium"') == 1
    assert shown.count("#crown") == ranks[:3].count("1")

    for player in everyone:
        client.force_login(player.user)
        rank = expected[player.display_name]
        assert re.search(
            rf"You are {rank}\w\w of {len(expected)}<", client.get("/leaderboard/?mode=blind").text
        )
        assert [each["rank"] for each in data_about(player)["leaderboard"]] == [rank, rank]


@pytest.mark.parametrize("page_size", [3, 100])
def test_equal_ratings_share_a_rank(five, monkeypatch, page_size):
    monkeypatch.setattr(rows, "PLACES_PER_PAGE", page_size)
    assert_ranks(five, {"ana": 1, "Ben": 2, "cy": 2, "Dee": 2, "Eve": 5})


@pytest.mark.parametrize("how", LEAVING)
def test_ranks_close_up_as_soon_as_the_leader_leaves(five, how):
    LEAVING[how](five[0])
    assert_ranks(five[1:], {"Ben": 1, "cy": 1, "Dee": 1, "Eve": 4})


def test_someone_who_has_just_gone_private_has_a_rating_but_no_rank(five):
    players.change(five[0], private=True)
    standings = data_about(five[0])["leaderboard"]
    assert [(each["rank"], each["rating"]) for each in standings] == [(None, 1158)] * 2
