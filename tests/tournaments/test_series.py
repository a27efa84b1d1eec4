"""Tournaments held again with the same people."""

import io
from collections import Counter
from datetime import timedelta

import openpyxl
import pytest
from django.test import Client
from django.utils import timezone

from accounts import players
from games.models import Room
from games.services import rooms
from tests.accounts.support import player_of, sign_in
from tests.support.migrations import as_of
from tests.tournaments.hall import FIVE, FOUR
from tests.tournaments.test_players import account
from tournaments import limits, tasks
from tournaments.models import Tournament
from tournaments.rules.series import Total, table


def play(it, points, titles):
    """Finishes it, and adds what its own standings say to these."""
    titles[it.finish()["champion"]] += 1
    points.update(it.points())


def rows_of(it):
    return {row["name"]: (row["points"], row["titles"]) for row in it.summary()["series"]["table"]}


def test_points_and_then_titles_give_the_places():
    totals = {
        1: Total(6, 0, 1),
        2: Total(6, 1, 1),
        3: Total(9, 0, 2),
        4: Total(6, 0, 2),
        5: Total(),
    }
    assert [row[:2] for row in table(totals)] == [(1, 3), (2, 2), (3, 1), (3, 4)]


def test_the_first_code_leads_to_the_latest_and_earlier_results_stay(hall):
    it = hall(*FOUR, rounds=1)
    first, result = it.code, it.finish()
    second = it.again().code
    it.finish()
    assert f"/t/{second}/again/" in (listed := it.organiser.get("/tournaments/").text)
    assert f"/t/{first}/" not in listed
    it.again()
    pupil = Client()
    for path in (f"/join/?code={first}", f"/r/{first}/", f"/t/{first}/", f"/t/{second}/"):
        page = pupil.get(path, follow=True)
        assert page.redirect_chain[-1][0] == f"/t/{it.code}/"
    assert f'translate="no">{first}<' in pupil.get(f"/t/{first}/screen/", follow=True).text
    assert f'/t/{first}/"' in it.page(it.organiser)
    assert pupil.get(f"/t/{first}/qr.svg").content == pupil.get(f"/t/{it.code}/qr.svg").content
    assert pupil.post(f"/t/{first}/join/", {"name": "Ed"}).url == f"/t/{it.code}/"
    assert "Ed" in it.points()

    old = pupil.get(f"/t/{first}.json").json()
    assert old | {"series": None} == result
    assert old["series"]["tournaments"] == [first, second, it.code]
    assert f'data-code="{first}"' in pupil.get(f"/t/{first}/results/").text
    assert f"/t/{first}/results/" in it.people["Ana"].get("/matches/").text
    assert result["champion"] in it.organiser.get(f"/t/{first}/standings.csv").text
    assert it.organiser.post(f"/t/{first}/again/").url == f"/t/{it.code}/"
    assert it.organiser.post(f"/t/{first}/start/").status_code == 409
    assert Tournament.objects.count() == 3


def test_a_person_is_one_row_across_a_claim_a_rename_and_a_missed_week(hall):
    it, points, titles = hall(*FIVE, rounds=1), Counter(), Counter()
    play(it, points, titles)
    it.go("Ed")
    it.again().move("Ana", "Ben")
    play(it, points, titles)
    assert "Ed" not in it.points()
    it.again().move("Ed")
    it.join("Flo")
    play(it, points, titles)
    assert rows_of(it) == {name: (points[name], titles[name]) for name in (*FIVE, "Flo")}
    it.press("rename", entrant=it.id_of("Ana"), new_name="=Anna")
    assert it.again().shown_to("Ed")["series"]

    reply = it.organiser.get(f"/t/{it.code}/standings.xlsx")
    header, *rows = openpyxl.load_workbook(io.BytesIO(reply.content))["series"]
    assert [cell.value for cell in header] == ["place", "name", "points", "titles", "tournaments"]
    assert {row[1].data_type for row in rows} == {"s"}
    found = {row[1].value: [cell.value for cell in row[2:]] for row in rows}
    assert (len(found), found["=Anna"]) == (6, [points["Ana"], titles["Ana"], 3])
    assert found["Ed"][2] == 2


def test_two_entries_that_a_sign_in_joins_are_one_row(hall):
    it, points, titles = hall(*FOUR, rounds=1), Counter(), Counter()
    it.join("Ed", account("ed99"))
    it.join("Eddie")
    play(it, points, titles)
    sign_in(it.again().people["Eddie"], "ed99")
    play(it, points, titles)
    rows = rows_of(it.again())
    (name,) = set(rows) - set(FOUR)
    assert rows[name] == (points["Ed"] + points["Eddie"], titles["Ed"] + titles["Eddie"])


def test_those_who_do_not_turn_up_are_not_shown_seated_or_waited_for(hall):
    it = hall(*FOUR, "Ed", "Flo", "Gus", "Hal", "Ivy", rounds=2)
    it.finish()
    it.go("Ed", "Flo", "Gus", "Hal", "Ivy")
    it.again().look()
    shown = it.shown_to("Ana")
    assert (shown["entrants"], len(shown["series"])) == (4, 9)
    it.play_stage().wait(16)
    assert [sorted(names) for names in it.tables().values()] == [list(FOUR)]


def test_in_a_full_tournament_an_absentee_gives_way(hall, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ENTRANTS", 4)
    it = hall(*FOUR, rounds=1)
    it.finish()
    it.go("Di")
    it.again().look()
    assert it.join("Ed").status_code == 302
    assert (set(it.points()), "Di" in rows_of(it)) == ({"Ana", "Ben", "Cy", "Ed"}, True)
    assert "is full" in it.join("Di").text


@pytest.mark.parametrize("change", [players.ban, players.delete])
def test_someone_who_is_banned_or_deleted_leaves_the_table(hall, change):
    it = hall(*FIVE, rounds=1)
    it.finish()
    rows = rows_of(it.again())
    change(player_of(it.people["Ed"]))
    del rows["Ed"]
    assert rows_of(it) == rows


def test_someone_who_is_removed_keeps_their_row_to_come_back_to(hall):
    it = hall(*FIVE, rounds=1)
    it.finish()
    row = rows_of(it.again())["Ed"]
    it.press("remove", entrant=it.id_of("Ed"))
    it.press("call-off")
    assert "Ed" not in rows_of(it.again())
    it.press("readmit", entrant=it.id_of("Ed"))
    assert rows_of(it)["Ed"] == row


def test_a_series_and_what_it_carries_are_bounded(hall, monkeypatch):
    monkeypatch.setattr(limits, "MOST_IN_A_SERIES", 2)
    monkeypatch.setattr(limits, "MOST_CARRIED", 4)
    it = hall(*FIVE, rounds=1).play_stage()
    it.press("withdraw", by=it.people["Ana"])
    it.press("call-off")
    assert set(rows_of(it.again())) == set(FIVE) - {"Ana"}
    it.press("call-off")
    assert "as long as a series can be" in it.press("again", 409).text


def test_it_lives_a_year_from_its_last_tournament_with_its_code(hall):
    it = hall(*FOUR, rounds=1)
    first = it.code
    it.finish()
    it.again().press("call-off")

    def left_after(days):
        it.clock.shift(timedelta(days=days))
        rooms.expire_idle()
        tasks.clear_out()
        return Tournament.objects.count()

    for count in (2, 3):
        assert left_after(364) == count
        it.organiser.get("/")
        assert Room.objects.filter(code=first).exists()
        it.again(days=0).press("call-off")
    assert (left_after(364), left_after(2)) == (4, 0)


@pytest.mark.django_db(transaction=True)
def test_sequels_of_a_released_site_become_a_series(hall):
    alone, it = hall("Zoe"), hall(*FIVE, rounds=1)
    it.finish()
    it.again().join("Flo")
    it.finish()
    before = it.again().summary()
    with as_of("tournaments", "0005_heat_seat"):
        Room.objects.filter(code=before["series"]["code"]).update(closed_at=timezone.now())
    assert (it.summary(), alone.summary()["series"]) == (before, None)
    assert alone.snapshot.tournament.series == alone.code
    it.clock.shift(timedelta(days=364))
    rooms.expire_idle()
    assert Room.objects.filter(code=before["series"]["code"]).exists()
