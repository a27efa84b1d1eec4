"""A climb: which duel comes next, and all that it survives."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import players
from accounts.models import Player
from games.engine.bots.characters import CAST
from games.models import Match, Room
from games.services import finder, rooms, store
from games.table import frames, showdown
from games.table.duels import Score
from ladder.models import Climb, Duel
from tests.ladder.duelling import LOSS, WIN, Climber, habits_at, play


def opponent_at(code):
    return store.load(code).table.seats[1].bot


def test_looking_makes_no_player(climber):
    assert climber.climb() == {"cleared": 0, "lost": 0}
    assert "Duel Pip" in climber.get("/ladder/").text
    assert climber.get("/ladder/duel/").url == "/ladder/"
    assert not Player.objects.exists()


def test_one_post_deals_a_guests_first_duel_under_their_name(climber):
    table = store.load(climber.duel(name="Ana")).table
    assert (table.seats[0].person.name, table.seats[1].bot.slug) == ("Ana", "pip")
    assert (table.options.rules, table.options.bluff) == ("standard", True)
    assert table.options.turn_seconds == 0
    assert table.under_way


def test_a_bad_name_is_explained_on_the_home_page(climber):
    reply = climber.post("/ladder/duel/", {"name": "A" * 200})
    assert reply.status_code == 400
    assert "Nearly there" in reply.text
    assert not Duel.objects.exists()


def test_asking_again_never_deals_afresh(climber):
    code = climber.duel()
    dealt = store.load(code)
    assert climber.duel() == code
    assert store.load(code) == dealt
    play(code, "LL")
    assert climber.duel() == code
    assert climber.climb() == {"cleared": 0, "lost": 2}


@pytest.mark.parametrize(("results", "lost"), [(LOSS, 3), ("WWWWF", 1)])
def test_a_lost_duel_is_tried_again_against_the_same_habits(climber, results, lost):
    first = climber.duel()
    habits = opponent_at(first).habits
    play(first, results)
    second = climber.duel()
    assert second != first
    assert opponent_at(second).habits == habits
    assert climber.climb() == {"cleared": 0, "lost": lost}


def test_the_ladder_has_a_rung_for_each_bot_and_then_a_top(climber):
    met = [opponent_at(climber.play(WIN)).slug for _ in CAST]
    assert met == [bot.slug for bot in CAST]
    assert climber.climb() == {"cleared": 8, "lost": 8}
    assert climber.post("/ladder/duel/").url == "/ladder/"
    assert "You are at the top!" in climber.get("/ladder/").text
    assert 'formaction="/gauntlet/duel/"' in climber.get("/").text
    last = climber.report(Duel.objects.last().room_id)
    assert last["onward"] == {"label": "Run the gauntlet", "url": "/gauntlet/duel/", "post": True}


def test_a_showdown_clears_a_rung_with_a_star_and_a_miss_counts_as_a_life(climber):
    code = climber.play("WMS")
    assert climber.climb() == {"cleared": 1, "lost": 1}
    assert climber.report(code)["star"]
    assert climber.report(code)["onward"]["label"] == "Next: Dot"
    assert "Won by showdown" in climber.get("/ladder/").text


def test_a_retry_draws_a_new_tell_if_an_older_climbs_cannot_be_pointed_at(climber):
    climber.play(LOSS)
    Duel.objects.update(stored_secret={"habits": {"tell": "left_side", "weakness": "middle"}})
    code = climber.duel()
    assert habits_at(code).can_be_pointed_at
    assert climber.report(code)["earlier"] == []


def test_each_climb_draws_its_own_habits(climber):
    assert len({habits_at(Climber().duel()) for _ in range(16)}) > 1


def test_an_expired_table_is_laid_again_with_its_score(climber):
    first = climber.play("WWLM")
    habits = opponent_at(first).habits
    Room.objects.update(active_at=timezone.now() - timedelta(days=91))
    rooms.expire_idle()
    second = climber.duel()
    assert second != first
    assert store.load(second).table.kind.duel.score == Score(won=2, lost=2, missed=1)
    assert opponent_at(second).habits == habits
    assert len(climber.report(second)["matches"]) == 3


def test_a_showdown_waits_at_its_table_for_as_long_as_its_player(climber):
    def expire():
        Room.objects.update(active_at=timezone.now() - timedelta(days=91))
        rooms.expire_idle()

    code = climber.play("W")
    called = store.change(code, lambda table, now: showdown.call(table, 0, frames.Call(), now))
    expire()
    assert climber.duel() == code
    assert store.load(code).table.kind.duel == called.table.kind.duel

    players.delete(Player.objects.get())
    expire()
    assert not Room.objects.filter(closed_at=None).exists()


def test_a_new_climb_starts_at_the_foot_and_closes_the_duel_under_way(climber):
    left = climber.play(WIN, "L")
    climber.post("/ladder/new/", {"climb": Climb.objects.get().pk})
    assert climber.climb() == {"cleared": 0, "lost": 0}
    assert climber.get(f"/r/{left}/").url == "/ladder/"
    assert opponent_at(climber.duel()).slug == "pip"


def test_a_stale_page_cannot_throw_away_a_later_climb(climber):
    climber.play("W")
    first = {"climb": Climb.objects.get().pk}
    climber.post("/ladder/new/", first)
    climber.play(WIN)
    assert "Nothing has changed" in climber.post("/ladder/new/", first, follow=True).text
    assert climber.climb()["cleared"] == 1


def test_a_new_climb_is_no_way_out_of_a_bad_first_deal(climber):
    code = climber.duel()
    climber.post("/ladder/new/")
    assert climber.duel() == code


def test_signing_up_keeps_the_climb_and_the_duel(climber):
    code = climber.play(WIN, "WL")
    climber.sign_up("ana")
    assert (climber.climb(), climber.duel()) == ({"cleared": 1, "lost": 2}, code)
    assert Climber().sign_in("ana").duel() == code


@pytest.mark.parametrize(("as_account", "as_guest"), [(1, 2), (2, 1), (0, 2)])
def test_signing_in_goes_on_with_the_higher_climb(climber, as_account, as_guest):
    at_home = Climber().sign_up("ana")
    for _ in range(as_account):
        at_home.play(WIN)
    climber.play(*[WIN] * as_guest, "W")
    climber.sign_in("ana")
    assert climber.climb() == at_home.climb() == {"cleared": 2, "lost": 2}
    assert climber.duel() == at_home.duel()
    assert store.load(climber.duel()).table.seats[0].player == Player.objects.get().pk


def test_signing_in_closes_the_table_of_the_climb_that_is_left(climber):
    Climber().sign_up("ana").play(WIN)
    left = climber.play("W")
    climber.sign_in("ana")
    assert Room.objects.get(code=left).closed_at


@pytest.mark.parametrize(
    ("as_account", "as_guest", "lost"),
    [(["WWWW"], ["LLL", "LL"], 0), (["LL"], ["L"], 1), ([], ["LL"], 2), (["L"], [""], 1)],
)
def test_on_one_rung_it_goes_on_with_the_better_climb(climber, as_account, as_guest, lost):
    at_home = Climber().sign_up("ana")
    for results in as_account:
        at_home.play(results)
    climber.play(*as_guest)
    assert climber.sign_in("ana").climb() == {"cleared": 0, "lost": lost}


def test_duels_use_up_no_rooms_and_leave_none_behind(climber):
    climber.play(LOSS, LOSS, WIN, "W")
    assert Room.objects.filter(closed_at=None).count() == 1
    assert not finder.tables_of(Player.objects.get())


def test_duels_are_in_history_as_unranked_matches_with_bots(climber):
    climber.sign_up("ana").play("WL")
    assert list(Match.objects.values_list("with_bots", "all_accounts_present")) == [(1, 0)] * 2
    history = climber.get("/matches/").text
    assert all(str(match.public_id) in history for match in Match.objects.all())


def test_history_says_what_each_duel_was_for(climber):
    climber.play("WS", "W")
    climber.play("W", kind="gauntlet")
    climber.play("W", kind="daily")
    history = climber.get("/matches/").text
    for title in ("Rung 1: Pip", "Rung 2: Dot", "Gauntlet: stranger 1", "The stranger of"):
        assert history.count(title) == 1


def test_a_banned_player_gets_no_duel(climber):
    climber.duel()
    Player.objects.update(banned=True)
    for kind in ("ladder", "daily", "gauntlet"):
        assert climber.post(f"/{kind}/duel/").status_code == 403


def test_nobody_else_can_sit_at_a_duel(climber):
    code = climber.play("W")
    Climber().post(f"/r/{code}/join/", {"name": "Ben"})
    assert len(store.load(code).table.seats) == 2
