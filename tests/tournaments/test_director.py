"""It moves on by itself, whoever comes and goes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import players
from games.models import Match
from games.services import nodes, rooms, store
from tests.accounts.support import player_of
from tests.tournaments.hall import EIGHT, FIVE, FOUR
from tournaments.models import Heat
from tournaments.services import director


def leaders(it):
    return [each["name"] for each in it.summary()["standings"]]


@pytest.mark.parametrize("names", [FOUR, FIVE, EIGHT[:7]], ids=len)
def test_from_a_code_to_a_champion(hall, names):
    it = hall(*names)
    assert it.summary("Ana") | {"standings": None} == {
        **{"phase": "entry", "round": 0, "rounds": 3, "paused": False, "called_off": False},
        **{
            "waiting": False,
            "your_table": None,
            "champion": None,
            "standings": None,
            "series": None,
            "matches": [],
        },
    }
    for number in (1, 2, 3):
        assert (it.play_stage().summary()["phase"], it.summary()["round"]) == ("rounds", number)
        assert sum(it.points().values()) == 6 * number * len(names)
    points, left = it.points(), leaders(it)[:4]
    while len(left) > 1:
        assert list(it.start().tables().values()) == [left]
        assert it.summary()["phase"] == "final"
        it.play_stage(loser=left.pop(0))
    assert (it.summary()["phase"], it.summary()["champion"]) == ("finished", left[0])
    assert [number for number, _ in it.records()][-4:] == [3, None, None, None]
    assert it.points() == points
    it.assert_standings_are_the_records()


def test_each_is_told_their_own_table_until_its_match_is_over(hall):
    it = hall(*EIGHT).start()
    for code, names in it.tables().items():
        assert [it.summary(name)["your_table"] for name in names] == [code] * 4
    assert it.summary()["your_table"] is None
    it.seat_everyone().play(it.table_of("Ana"))
    assert it.summary("Ana")["your_table"] is None


def test_a_tables_page_looks_up_its_heat_once(hall):
    it = hall(*FOUR).start()
    address = f"/r/{it.table_of('Ana')}/"
    with CaptureQueriesContext(connection) as queries:
        assert "Round 1" in it.people["Ana"].get(address).text
    assert sum('"tournaments_heat"."room" =' in each["sql"] for each in queries) == 1


def test_a_table_deals_once_everyone_has_come(hall):
    it = hall(*FOUR).start()
    (code,) = it.tables()
    for name in FOUR:
        director.advance(it.code)
        assert store.load(code).table.phase == "lobby"
        it.sit(name, code)
    director.advance(it.code)
    assert store.load(code).table.phase == "playing"


def test_after_twenty_seconds_it_deals_without_the_absent_and_with_the_slow(hall):
    it = hall(*FOUR).start()
    (code,) = it.tables()
    it.go("Di")
    it.sit("Ana", code)
    it.sit("Ben", code)
    it.wait(19)
    assert store.load(code).table.phase == "lobby"
    it.wait(1)
    away = {seat.person.entered_as: seat.away for seat in store.load(code).table.seats}
    assert away == {"Ana": False, "Ben": False, "Cy": True}
    assert it.summary("Di")["your_table"] is None
    it.play(code)
    assert (it.points()["Di"], sum(it.points().values())) == (0, 18)
    it.assert_standings_are_the_records()


def test_a_break_lasts_fifteen_seconds(hall):
    it = hall(*FOUR).play_stage()
    it.wait(14)
    assert it.summary()["round"] == 1
    it.wait(1)
    assert it.summary()["round"] == 2


def test_someone_offline_gets_no_table_and_plays_again_when_they_are_back(hall):
    it = hall(*FIVE)
    it.go("Ed")
    it.wait(31)
    assert [sorted(names) for names in it.start().tables().values()] == [list(FOUR)]
    it.here.add("Ed")
    assert it.play_stage().start().table_of("Ed")


def test_a_socket_alone_keeps_someone_present_until_a_moment_after_it_closes(hall):
    it = hall(*FOUR).start().seat_everyone()
    it.here.clear()
    it.wait(45)
    it.play(it.table_of("Ana"))
    it.wait(1)
    assert [sorted(names) for names in it.start().tables().values()] == [list(FOUR)]


def test_a_latecomer_starts_in_the_next_round(hall):
    it = hall(*FOUR).start()
    it.join("Ed")
    assert it.summary("Ed")["your_table"] is None
    assert it.play_stage().points()["Ed"] == 0
    assert it.start().summary("Ed")["your_table"] == it.table_of("Ed")


def test_a_forfeit_scores_as_its_record_has_it(hall):
    it = hall(*FOUR).start().seat_everyone()
    it.play(it.table_of("Ben"), "Ben", forfeit=True)
    assert it.points() == {"Ana": 8, "Ben": 0, "Cy": 8, "Di": 8}


def test_the_standings_have_a_match_before_the_director_has_seen_it(hall):
    it = hall(*FOUR).start().seat_everyone()
    it.play(it.table_of("Ana"))
    points = it.points()
    assert sum(points.values()) == 24
    it.be_down_for(3600)
    it.wait(3)
    assert (it.points(), Match.objects.count()) == (points, 1)


def test_with_no_match_played_there_is_no_champion(hall):
    it = hall(*FOUR, rounds=1).start()
    (code,) = it.tables()
    it.go(*FOUR)
    it.wait(20)
    it.press("resume")
    it.wait(40)
    assert (it.summary()["phase"], it.summary()["champion"]) == ("finished", None)
    assert it.organiser.get(f"/r/{code}/").url == f"/t/{it.code}/"
    assert it.organiser.get(f"/r/{code}/screen/").url == f"/t/{it.code}/screen/"


@pytest.mark.parametrize("gone_for", [0, 31], ids=["at the deal", "before the seating"])
def test_an_absent_finalist_gives_way_to_the_next_in_line(hall, gone_for):
    it = hall(*EIGHT, rounds=1).play_stage()
    first, *next_four = leaders(it)[:5]
    it.go(first)
    it.press("pause")
    it.wait(gone_for)
    it.start().seat_everyone()
    if not gone_for:
        it.wait(20)
    assert it.summary(next_four[-1])["your_table"] == it.table_of(next_four[0])
    assert list(it.seat_everyone().tables().values()) == [next_four]
    assert it.finish()["champion"] in next_four


def test_one_who_walks_away_from_the_final_is_not_replaced(hall):
    it = hall(*FIVE, rounds=1).play_stage()
    first, second, *others = leaders(it)[:4]
    it.play_stage(loser=first).go(second)
    it.start().seat_everyone().wait(20)
    assert list(it.tables().values()) == [others]
    it.play(it.table_of(others[0]), loser=others[0])
    it.wait(1)
    assert it.summary()["champion"] == others[1]


@pytest.mark.parametrize(("staying", "matches"), [(3, 2), (2, 1), (1, 0)])
def test_too_few_for_a_full_final(hall, staying, matches):
    it = hall(*FIVE, rounds=1).play_stage()
    left = leaders(it)[-staying:]
    it.go(*set(FIVE) - set(left))
    it.press("pause")
    it.wait(31)
    assert it.finish()["champion"] in left
    assert [number for number, _ in it.records()].count(None) == matches
    shown = it.shown_to(left[0])
    assert (shown["walkover"], len(shown["finalists"])) == (not matches, staying)


def test_only_those_who_have_played_reach_the_final(hall):
    it = hall(*FOUR, rounds=1).play_stage(loser="Ana")
    it.join("Ed")
    assert leaders(it)[-2:] == ["Ana", "Ed"]
    it.go("Ben")
    it.start().seat_everyone().wait(20)
    assert [sorted(names) for names in it.tables().values()] == [["Ana", "Cy", "Di"]]


@pytest.mark.parametrize("put_out", ["removed", "banned"])
def test_a_loss_to_someone_who_has_been_put_out_does_not_count(hall, put_out):
    it = hall(*EIGHT, rounds=1).play_stage()
    first, second, third, fourth = leaders(it)[:4]
    it.play_stage(loser=first).play_stage(loser=second).start().seat_everyone()
    code = it.table_of(third)
    if put_out == "removed":
        it.press("remove", entrant=it.id_of(fourth))
    else:
        players.ban(player_of(it.people[fourth]))
    it.play(code, loser=third)
    it.wait(1)
    assert it.summary()["champion"] == third


def test_with_the_last_two_removed_the_title_goes_to_whom_they_beat(hall):
    it = hall(*EIGHT, rounds=1).play_stage()
    first, second, *last_two = leaders(it)[:4]
    it.play_stage(loser=first).play_stage(loser=second)
    for name in last_two:
        it.press("remove", entrant=it.id_of(name))
    assert it.finish()["champion"] == second


def test_with_every_finalist_removed_there_is_no_champion(hall):
    it = hall(*EIGHT, rounds=1).play_stage()
    finalists = leaders(it)[:4]
    it.play_stage()
    for name in finalists:
        it.press("remove", entrant=it.id_of(name))
    assert it.finish()["champion"] is None


def test_someone_whose_opponent_does_not_come_scores_six(hall):
    it = hall(*FIVE, rounds=1).start()
    (three, _), (_, (alone, absent)) = it.tables().items()
    it.go(absent)
    it.seat_everyone().wait(20)
    it.play(three)
    it.wait(1)
    assert (it.points()[alone], it.points()[absent]) == (6, 0)
    assert f",{alone},6,0,6\r\n" in it.organiser.get(f"/t/{it.code}/standings.csv").text
    assert it.start().table_of(alone)


def test_the_last_list_says_what_decided_each_finalists_place(hall):
    it = hall(*FIVE, rounds=1).play_stage()
    first, second, third, fourth, fifth = leaders(it)
    it.play_stage(loser=first).go(second)
    it.start().seat_everyone().wait(20)
    it.play_stage(loser=third)
    assert [(row["name"], row["in_final"]) for row in it.shown_to(first)["standings"]] == [
        (fourth, "Won the final"),
        (third, "Out in match 2 of the final"),
        (second, "Left the final"),
        (first, "Out in match 1 of the final"),
        (fifth, None),
    ]


def test_level_points_show_who_was_the_old_maid_less_often(hall):
    it = hall(*FOUR, rounds=2).start().seat_everyone()
    it.play(it.table_of("Ana"), "Ana", forfeit=True)
    it.wait(1)
    it.go("Ben")
    it.start().seat_everyone().wait(20)
    it.press("remove", entrant=it.id_of("Cy"))
    it.play(it.table_of("Di"), "Di", forfeit=True)
    it.wait(1)
    rows = [(row["name"], row["points"], row["losses"]) for row in it.shown_to("Ana")["standings"]]
    assert rows == [("Ana", 9, None), ("Ben", 8, 0), ("Di", 8, 1)]


def test_a_page_is_told_why_it_has_no_match(hall):
    it = hall(*FOUR).start()
    it.go("Ben", "Cy", "Di")
    it.seat_everyone().wait(16)
    it.press("resume")
    it.wait(21)
    alone, absent = (it.shown_to(name)["you"] for name in ("Ana", "Ben"))
    assert (alone["seated"], alone["stranded"]) == (True, True)
    assert (alone["gained"], absent["gained"]) == (6, None)
    assert (absent["seated"], absent["stranded"]) == (False, False)


def test_an_outage_in_a_break_leaves_nobody_out(hall):
    it = hall(*FOUR).play_stage()
    it.here.clear()
    it.be_down_for(3600)
    it.wait(10)
    it.here.update(FOUR[1:])
    it.wait(4)
    assert it.summary()["round"] == 1
    it.wait(1)
    assert [sorted(names) for names in it.tables().values()] == [list(FOUR)]


def test_after_an_outage_a_table_waits_afresh(hall):
    it = hall(*FOUR).start()
    it.wait(15)
    it.be_down_for(3600)
    it.wait(19)
    assert store.load(it.table_of("Ana")).table.phase == "lobby"


@pytest.mark.parametrize(("serving", "reached"), [(False, 1), (True, 2)])
def test_with_no_web_process_no_time_passes(hall, monkeypatch, serving, reached):
    it = hall(*FOUR).play_stage()
    monkeypatch.setattr(nodes, "any_serving", lambda: serving)
    for _ in range(20):
        it.be_down_for(1)
        it.look()
        director.sweep()
    assert it.summary()["round"] == reached


def test_a_clock_that_is_set_back_does_not_lengthen_a_break(hall):
    it = hall(*FOUR).play_stage()
    it.be_down_for(-3600)
    it.wait(17)
    assert it.summary()["round"] == 2


def test_a_table_that_the_operator_closes_holds_nobody_up(hall):
    it = hall(*FOUR).start().seat_everyone()
    rooms.close(it.table_of("Ana"))
    it.wait(17)
    assert (it.summary()["round"], it.summary()["matches"]) == (2, [])


def test_a_match_that_never_ends_is_played_out(hall, monkeypatch):
    monkeypatch.setattr(director, "LONGEST_STAGE_MS", 40_000)
    it = hall(*FOUR, bluff="on").start().seat_everyone()
    it.wait(39)
    assert it.records() == []
    it.wait(1)
    assert sum(it.points().values()) == 24


def test_a_step_that_fails_half_way_is_taken_whole_the_next_time(hall, monkeypatch):
    it = hall(*EIGHT).play_stage()
    with monkeypatch.context() as broken:
        broken.setattr("tournaments.services.snapshots.update", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            it.wait(15)
    it.wait(1)
    assert Heat.objects.filter(stage=2).count() == len(it.tables()) == 2
