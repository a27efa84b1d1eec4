"""Making a tournament, entering it, and the organiser's buttons."""

import csv
import io
from datetime import timedelta

import openpyxl
import pytest
from django.test import Client

from games import codes
from games import limits as room_limits
from games.models import Match, Room
from games.services import store
from games.table.state import Options
from tests.accounts.support import open_room
from tests.tournaments.hall import EIGHT, FIVE, FOUR
from tournaments import limits, tasks
from tournaments.models import Entrant, Tournament

BUTTONS = (
    "options door start pause resume rename remove readmit end-table call-off again approve refuse"
)


def test_its_options_reach_its_tables(hall):
    it = hall(*FOUR, title=" Class  4B ", rules="pictures", bluff="on", turn_seconds=15, rounds=9)
    assert (it.snapshot.tournament.title, it.summary()["rounds"]) == ("Class 4B", 9)
    assert store.load(it.start().table_of("Ana")).table.options == Options(15, "pictures", True)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"rounds": 0}, "from 1 to 9 rounds"),
        ({"rounds": 10}, "from 1 to 9 rounds"),
        ({"rounds": "three"}, "from 1 to 9 rounds"),
        ({"rules": "snap"}, "The rules must be one of"),
        ({"turn_seconds": 0}, "A tournament needs a clock"),
        ({"title": "x" * 41}, "40 characters at most"),
    ],
)
def test_a_bad_option_is_refused(hall, fields, said):
    it = hall()
    made = it.organiser.post("/tournaments/", fields)
    assert (made.status_code, Tournament.objects.count()) == (400, 1)
    assert said in made.text
    assert said in it.press("options", 400, **fields).text


def test_the_options_change_only_until_it_begins(hall):
    it = hall(*FOUR)
    it.press("options", rounds=2)
    it.start().press("options", 409, rounds=5)
    assert it.summary()["rounds"] == 2


def test_its_code_is_no_rooms_and_either_can_be_typed(hall, monkeypatch):
    it, browser = hall(), Client()
    drawn = iter([it.code, "BCDFGH", "BCDFGH", "CDFGHJ"])
    monkeypatch.setattr(codes, "new_code", lambda: next(drawn))
    assert open_room(browser) == "BCDFGH"
    assert browser.post("/tournaments/").url == "/t/CDFGHJ/"
    for typed in (it.code.lower(), f"Come! http://old.example/t/{it.code}/."):
        assert browser.get("/join/", {"code": typed}).url == f"/t/{it.code}/"
    assert browser.get("/join/?code=BCDFGH").url == "/r/BCDFGH/"
    assert browser.get(f"/t/{it.code.lower()}.").url == f"/t/{it.code}/"
    assert browser.get("/t/BCDFGH/").status_code == 404


def test_it_is_listed_only_for_its_own_people(hall):
    it = hall(*FOUR).start()
    for path in ("/", "/tournaments/"):
        assert it.code in it.organiser.get(path).text
        assert it.code in it.people["Ana"].get(path).text
        assert it.code not in Client().get(path).text
    assert it.table_of("Ana") not in Client().get("/").text


def test_entering_again_changes_nothing(hall):
    it = hall("Ana")
    it.press("join", by=it.people["Ana"], name="Anna")
    assert it.points() == {"Ana": 0}


def test_a_first_form_that_is_sent_twice_enters_once(hall):
    it, first, second = hall(), Client(), Client()
    second.cookies["csrftoken"] = first.get("/").cookies["csrftoken"].value
    for browser in (first, second):
        it.press("join", by=browser, name="Ana")
    assert it.points() == {"Ana": 0}


@pytest.mark.parametrize("name", ["Ana", "ana ", "\N{CYRILLIC CAPITAL LETTER A}na", "A\u200bna"])
def test_names_are_unique(hall, name):
    it = hall("Ana")
    assert "already called" in it.press("join", 400, by=Client(), name=name).text
    assert it.points() == {"Ana": 0}


def test_with_no_name_they_go_by_their_own_told_apart(hall):
    it, other = hall("Ana"), Client()
    open_room(other, name="Ana")
    it.press("join", by=other)
    assert it.points() == {"Ana": 0, "Ana (2)": 0}


def test_too_few_or_too_many(hall, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ENTRANTS", 4)
    it = hall(*FOUR[:3])
    assert "at least 4 people" in it.press("start", 409).text
    it.join("Di")
    assert "it takes 4 people" in it.press("join", 409, by=Client(), name="Ed").text
    it.go(*FOUR[1:])
    it.wait(31)
    assert "Too few are online" in it.press("start", 409).text
    assert (it.summary()["phase"], len(it.points())) == ("entry", 4)


def test_the_door_closes_to_all_but_the_organiser_and_for_good_at_the_final(hall):
    it = hall(*FOUR, rounds=1)
    it.press("door")
    assert "closed the door" in it.press("join", 409, by=Client(), name="Ed").text
    assert it.join("Miss Lee", it.organiser).status_code == 302
    it.press("door", open="on")
    assert it.join("Ed").status_code == 302
    it.play_stage().start()
    assert "too late" in it.press("join", 409, by=Client(), name="Flo").text


@pytest.mark.parametrize("button", BUTTONS.split())
def test_the_buttons_are_the_organisers_alone(hall, button):
    it = hall(*FOUR)
    before = it.snapshot.tournament.revision
    for browser in (it.people["Ana"], Client()):
        fields = {"entrant": it.id_of("Ben"), "new_name": "Bob"}
        assert "Only the organiser" in it.press(button, 403, by=browser, **fields).text
    assert it.snapshot.tournament.revision == before
    assert it.organiser.get(f"/t/{it.code}/{button}/").url == f"/t/{it.code}/"


def test_a_start_that_comes_twice_or_from_an_old_page_starts_nothing_more(hall):
    it = hall(*FOUR).start()
    tables = it.tables()
    assert it.start().tables() == tables
    it.play_stage().press("start", stage=0)
    assert it.summary()["round"] == 1
    it.press("start", stage=1)
    assert it.summary()["round"] == 2


def test_a_new_name_reaches_the_table_and_the_records(hall):
    it = hall(*FOUR).play_stage().start().seat_everyone()
    it.press("rename", entrant=it.id_of("Ana"), new_name="Anna K")
    assert "already called" in it.press("rename", 400, entrant=it.id_of("Cy"), new_name="ben").text
    it.press("rename", 400, entrant=it.id_of("Cy"), new_name=" ")
    it.press("rename", 400, entrant="x", new_name="Nobody")
    it.play(it.table_of("Anna K"))
    for _, record in it.records():
        assert {seat["name"] for seat in record["seats"]} == {"Anna K", *FOUR[1:]}
    it.assert_standings_are_the_records()


def test_someone_removed_is_out_until_let_back_in(hall):
    it = hall(*FIVE).start().seat_everyone()
    code = it.table_of("Ed")
    it.press("remove", entrant=it.id_of("Ed"))
    assert [seat.left for seat in store.load(code).table.seats].count(True) == 1
    assert (it.summary("Ed")["your_table"], "Ed" in it.points()) == (None, False)
    assert "has removed you" in it.press("join", 409, by=it.people["Ed"], name="Edd").text
    assert [sorted(names) for names in it.play_stage().start().tables().values()] == [list(FOUR)]
    it.press("readmit", entrant=it.id_of("Ed"))
    assert it.play_stage().start().table_of("Ed")
    it.assert_standings_are_the_records()


def test_a_pause_stops_the_clocks_and_the_deals(hall):
    it = hall(*EIGHT).start()
    (dealt, names), (undealt, _) = it.tables().items()
    for name in names:
        it.sit(name, dealt)
    it.wait(1)
    for _ in range(2):
        it.press("pause")
    it.seat_everyone().wait(30)
    assert store.load(dealt).table.play.clock.paused_at
    assert store.load(undealt).table.phase == "lobby"
    assert store.load(undealt).table.kind.hold == "paused"
    for _ in range(2):
        it.press("resume")
    it.wait(1)
    assert store.load(dealt).table.play.clock.paused_at is None
    assert store.load(undealt).table.phase == "playing"


@pytest.mark.drill
def test_a_pause_ends_by_itself(hall):
    it = hall(*FOUR).play_stage()
    it.press("pause")
    it.wait(599)
    assert (it.summary()["paused"], it.summary()["round"]) == (True, 1)
    it.wait(1)
    assert not it.summary()["paused"]


def test_ending_a_table_plays_it_out_once(hall):
    it = hall(*EIGHT).start()
    code = it.table_of("Ana")
    assert "not dealt yet" in it.press("end-table", 409, table=code).text
    it.seat_everyone().press("end-table", 409, table=open_room(Client()))
    for _ in range(2):
        it.press("end-table", table=code)
    ((_, record),) = it.records()
    assert {draw["auto"] for draw in record["draws"]} == {True}
    assert sum(it.points().values()) == 24
    assert len(it.tables()) == 1


def test_calling_it_off(hall):
    it = hall(*FOUR).play_stage().start().seat_everyone()
    code, points = it.table_of("Ana"), it.points()
    for _ in range(2):
        it.press("call-off")
    it.wait(40)
    wanted = {"phase": "finished", "called_off": True, "champion": None, "your_table": None}
    assert it.summary("Ana").items() >= wanted.items()
    assert (it.points(), Room.objects.get(code=code).state) == (points, "")
    assert "is over" in it.press("start", 409).text


def test_another_with_the_same_people(hall):
    it = hall(*FIVE, rounds=1, title="Cup")
    it.press("again", 409)
    it.press("remove", entrant=it.id_of("Ed"))
    it.finish()
    (address,) = {it.press("again").url for _ in range(2)}
    it.code = address.split("/")[2]
    assert (it.points(), it.snapshot.tournament.title) == (dict.fromkeys(FOUR, 0), "Cup")
    assert it.finish()["champion"] in FOUR


def test_the_download_keeps_names_as_text(hall):
    names = {"=1+1": "'=1+1", "007": "'007", "May 5": "'May 5", 'Zoë, "Z"': 'Zoë, "Z"'}
    it = hall(*names, rounds=2)
    champion, address = it.finish()["champion"], f"/t/{it.code}/standings.csv"
    assert it.people["007"].get(address).status_code == 403
    text = it.organiser.get(address).content.decode()
    assert text.startswith("\N{BYTE ORDER MARK}place,name,points,old_maid,round_1,round_2\r\n")
    rows = list(csv.reader(io.StringIO(text)))[1:]
    assert [row[0] for row in rows] == ["1", "2", "3", "4"]
    assert rows[0][1] == names[champion]
    assert {row[1]: int(row[2]) for row in rows} == {names[k]: v for k, v in it.points().items()}
    assert all(int(row[2]) == int(row[4]) + int(row[5]) for row in rows)


def test_the_workbook_has_names_as_text_and_what_the_final_decided(hall):
    it = hall("=1+1", "007", "May 5", "a;b", rounds=1)
    champion, address = it.finish()["champion"], f"/t/{it.code}/standings.xlsx"
    assert it.people["007"].get(address).status_code == 403
    assert address in it.organiser.get(f"/t/{it.code}/").text
    header, *rows = openpyxl.load_workbook(io.BytesIO(it.organiser.get(address).content)).active
    assert " ".join(cell.value for cell in header) == "place name points old_maid round_1 final"
    assert {row[1].value: row[2].value for row in rows} == it.points()
    assert {row[1].data_type for row in rows} == {"s"}
    assert (rows[0][1].value, rows[0][-1].value) == (champion, "Won the final")


@pytest.mark.drill
def test_a_full_hall_behind_one_address_meets_no_limit(hall):
    it = hall(*(f"Pupil {number}" for number in range(limits.MOST_ENTRANTS)))
    it.press("start")
    assert len(it.tables()) == 50
    for _ in range(room_limits.OPEN_ROOMS.most):
        open_room(it.organiser)


def test_an_organiser_may_have_only_so_many_unfinished(hall):
    it = hall()
    made = [it.organiser.post("/tournaments/").status_code for _ in range(limits.UNFINISHED.most)]
    assert made == [302] * (limits.UNFINISHED.most - 1) + [429]
    it.press("call-off")
    assert it.organiser.post("/tournaments/").status_code == 302


@pytest.mark.drill
def test_a_guesser_is_told_nothing_and_an_entrant_still_gets_in(hall):
    it, guesser = hall("Ana"), Client()
    for _ in range(room_limits.WRONG_CODES.most):
        guesser.get("/t/BCDFGH.json")
    assert guesser.get(f"/t/{it.code}.json").status_code == 429
    assert guesser.get(f"/join/?code={it.code}").url == f"/r/{it.code}/"
    assert it.summary("Ana")["phase"] == "entry"


def test_it_is_kept_for_ninety_days_and_its_matches_for_good(hall):
    it = hall(*FOUR, rounds=1)
    it.finish()
    it.clock.shift(timedelta(days=89))
    tasks.clear_out()
    assert it.summary()["champion"]
    it.clock.shift(timedelta(days=1))
    tasks.clear_out()
    assert "kept for 90 days" in it.organiser.get(f"/t/{it.code}/").text
    assert (Entrant.objects.count(), Match.objects.count()) == (0, 4)
    assert it.people["Ana"].get("/matches/").text.count(">Tournament<") > 1
