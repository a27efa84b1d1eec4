import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.views import history
from tests.games.history.reading import words
from tests.support.matches import BOT, account, guest

pytestmark = pytest.mark.django_db


def listed(response):
    assert response.status_code == 200
    return re.findall(r'href="/matches/([-0-9a-f]{36})/"', response.content.decode())


def ids(*matches):
    return [str(match.public_id) for match in matches]


def test_a_new_visitor_is_invited_to_play(visit):
    assert "No matches yet" in words(visit(None, "/matches/"))


def test_a_guest_sees_their_own_matches_latest_first(play, visit):
    dee = guest("Dee")
    won = play(dee, guest("<b>Eve</b>"), loser=1)
    play(guest(), BOT)
    lost = play(BOT, dee, loser=1)
    page = visit(dee, "/matches/")
    assert listed(page) == ids(lost, won)
    assert re.search(r"Lost .* You were the Old Maid.* Won .* <b>Eve</b> was the", words(page))
    assert "Sign up" in words(page)


def test_a_match_lists_its_first_three_places_and_your_own(play, visit):
    names = ["ana", "ben", "cy", "dee", "eve"]
    players = [account(name) for name in names]
    while True:
        match = play(*players, rules="classic", loser=0)
        places = visit(None, f"/matches/{match.public_id}.json").json()["result"]["places"]
        if len(set(places)) == len(names):
            break
        match.delete()
    first, second, third = (names[places.index(place)] for place in (1, 2, 3))
    page = words(visit(players[0], "/matches/"))
    assert f"1st {first} 2nd {second} 3rd {third} 5th You" in page


@pytest.mark.parametrize("damage", [{"draws": None}, {"rules": "snap"}, {"deal": [[], [], []]}])
def test_a_damaged_record_is_listed_and_served_without_places(play, visit, damage):
    ana = account("ana")
    match = play(ana, BOT, BOT)
    match.record |= damage
    match.save()
    assert listed(visit(ana, "/matches/")) == ids(match)
    assert "places" not in visit(ana, f"/matches/{match.public_id}.json").json()["result"]


def test_filters_combine(play, visit):
    ana, dee = account("ana"), guest()
    won = play(ana, dee, loser=1)
    lost = play(ana, dee, loser=0, rules="classic")
    to_bot = play(ana, dee, BOT, loser=0)

    def having(**filters):
        return listed(visit(ana, "/matches/", **filters))

    assert having(rules="standard") == ids(to_bot, won)
    assert having(result="won") == ids(won)
    assert having(company="bots") == ids(to_bot)
    assert having(result="lost", company="people") == ids(lost)
    assert "No matches like that" in words(visit(ana, "/matches/", rules="pictures"))


def test_pages_keep_the_filters_and_miss_nothing(play, visit, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    ana = account("ana")
    at_the_same_moment = [play(ana, BOT, hour=0) for _ in range(5)]
    pages = [visit(ana, "/matches/", company="bots", page=number) for number in (1, 2, 3)]
    assert [each for page in pages for each in listed(page)] == ids(*at_the_same_moment)
    assert "?company=bots&amp;page=2" in pages[0].content.decode()


@pytest.mark.parametrize("field", ["page", "rules", "result", "company"])
def test_a_nonsensical_query_still_shows_the_matches(play, visit, field):
    ana = account("ana")
    match = play(ana, BOT)
    for value in ("0", "-1", "1.5", "1e999", "NaN", "²", "\0", "' OR 1", "9" * 30, "9" * 5000):
        page = visit(ana, "/matches/", **{field: value})
        assert listed(page) == ids(match)
        assert ("filter that does not exist" in words(page)) == (field != "page")


def test_a_forfeit_is_a_win_for_the_others_and_says_how_it_is_rated(play, visit):
    players = [account(name) for name in ("ana", "ben", "cy")]
    while (match := play(*players, forfeit=0)).played_out_loser != 1:
        match.delete()
    quitter, unlucky, lucky = (words(visit(player, "/matches/")) for player in players)
    assert re.search("Lost .* You forfeited.* you are rated as having lost", quitter)
    assert re.search("Won .* ana forfeited.* lost by you.* rated as having lost", unlucky)
    assert re.search("Won .* ana forfeited.* lost by ben.* rated as having won", lucky)


def test_a_forfeit_with_a_guest_was_not_rated(play, visit):
    ana = account("ana")
    play(ana, guest(), forfeit=1)
    assert "This match was not ranked" in words(visit(ana, "/matches/"))


def test_a_guest_is_told_nothing_of_ratings(play, visit):
    play(mia := guest(), guest(), forfeit=1)
    page = words(visit(mia, "/matches/"))
    assert "forfeited" in page
    assert "not ranked" not in page


def test_strangers_and_deleted_players_stay_unnamed(play, visit):
    ana, ben = account("ana"), account("ben")
    play(ana, ben, guest("Deirdre"), public=True)
    ben.user.delete()
    assert "with Former player and Jolly Fox" in words(visit(ana, "/matches/"))


@pytest.mark.parametrize("address", ["/matches/", "/players/ana/", "/players/ana.json"])
def test_more_matches_take_no_more_queries(play, client, address):
    ana = account("ana")
    client.force_login(ana.user)

    def queries_after(numbers):
        for number in numbers:
            play(ana, account(f"rival{number}"), guest(), BOT)
        client.get(address)
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        return len(queries)

    assert queries_after(range(1)) == queries_after(range(1, history.PAGE_SIZE + 2))
