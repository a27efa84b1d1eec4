import csv
import io
import json
import zlib

import openpyxl
import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.export import DOWNLOAD_FIELDS
from accounts.models import Player
from games.engine.record import replay
from games.services import records
from games.views import export
from tests.accounts.support import body, open_room, player_of, sign_up
from tests.support.matches import BOT, account, guest, record_match
from tests.support.registries import registered

pytestmark = pytest.mark.django_db
JSON, CSV = "/accounts/data.json", "/accounts/matches.csv"


@pytest.fixture
def ana(client):
    sign_up(client, "ana", email="ana@mail.example")
    return player_of(client)


def rows(client):
    content = body(client.get(CSV))
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_json_holds_the_account_its_tables_and_sound_records(client, ana):
    ben = account("ben")
    own = [record_match([ben, ana]), record_match([ana, BOT])]
    record_match([ben, BOT])
    code = open_room(client)

    reply = client.get(JSON)

    text = body(reply).decode()
    data = json.loads(text)
    assert reply["Content-Disposition"].startswith("attachment")
    assert (data["format"], data["tables"], data["player"]["name"]) == (1, [code], "ana")
    assert data["account"]["emails"] == [{"email": "ana@mail.example", "verified": False}]
    assert [(each["id"], each["you"]) for each in data["matches"]] == [
        (str(own[0].public_id), 1),
        (str(own[1].public_id), 0),
    ]
    assert list(replay(data["matches"][0]))[-1].result.loser == own[0].loser
    assert ana.user.password not in text


def test_other_apps_add_what_they_hold(client, ana):
    with registered(DOWNLOAD_FIELDS, lambda player: {"extra": player.pk}):
        data = json.loads(body(client.get(JSON)))
    assert data["extra"] == ana.pk


def test_a_guest_has_a_download_and_a_passer_by_has_none(client):
    assert client.get(JSON).url.startswith("/accounts/login/")
    open_room(client, name="Cy")
    data = json.loads(body(client.get(JSON)))
    assert (data["player"]["name"], data["account"], data["matches"]) == ("Cy", None, [])
    assert rows(client) == []


def test_the_csv_has_a_row_for_each_match(client, ana):
    record_match([guest("Ben"), ana], loser=1)
    record_match([ana, guest("Cy"), guest("Di")], forfeit=2, rules="classic", bluff=True)
    columns = ("mode", "result", "reason", "you", "loser", "opponent_1", "opponent_2")
    assert [tuple(row[column] for column in columns) for row in rows(client)] == [
        ("blind", "lost", "old_maid", "ana", "ana", "Ben", ""),
        ("bluff", "won", "forfeit", "ana", "Di", "Cy", "Di"),
    ]


def test_names_in_the_csv_stay_text(client, ana):
    as_they_are = ['Zoë, "the cat"', "さくら", "May", "Ben 10"]
    guarded = ["=1+1", "+44", "-2", "@SUM(A1)", "\uff1d1", "007", "1/2", "TRUE", "May 5", "(3)"]
    for name in [*as_they_are, *guarded, "a;=1+1"]:
        record_match([ana, guest(name)], loser=1)
    expected = [*as_they_are, *(f"'{name}" for name in guarded), "a;'=1+1"]
    found = rows(client)
    assert [row["opponent_1"] for row in found] == [row["loser"] for row in found] == expected


def test_the_workbook_has_the_csvs_columns_and_every_name_as_text(client, ana):
    names = ["=1+1", "{=1+1}", "007", "TRUE", "May 5", "a;b,c", "http://a.b", "<r>&</r>", "さくら"]
    matches = [record_match([ana, guest(name)], loser=1) for name in names]

    reply = client.get("/accounts/matches.xlsx")

    assert reply["Content-Disposition"] == 'attachment; filename="old-maid-matches.xlsx"'
    header, *body = openpyxl.load_workbook(io.BytesIO(reply.content)).active.rows
    assert [cell.value for cell in header] == list(rows(client)[0])
    found = [dict(zip(export.COLUMNS, row, strict=True)) for row in body]
    losers = [(row["loser"].value, row["loser"].data_type, row["loser"].hyperlink) for row in found]
    assert losers == [(name, "s", None) for name in names]
    assert (found[0]["seats"].value, found[0]["opponent_2"].value) == (2, None)
    finished_at = matches[0].finished_at.replace(microsecond=0, tzinfo=None)
    assert found[0]["finished_at_utc"].value == finished_at


def test_a_stranger_goes_by_their_made_up_name_here_too(client, ana):
    stranger = guest("Realname")
    record_match([ana, stranger], public=True)
    assert rows(client)[0]["opponent_1"] == Player.objects.get(pk=stranger.pk).made_up_name
    assert b"Realname" not in body(client.get(JSON))


@pytest.mark.parametrize("path", [JSON, CSV])
def test_more_matches_take_no_more_queries(client, ana, path):
    def queries_after(matches):
        for _ in range(matches):
            record_match([ana, guest(), BOT])
        with CaptureQueriesContext(connection) as queries:
            body(client.get(path))
        return len(queries)

    # The first download also begins the count of badges.
    queries_after(1)
    assert queries_after(1) >= queries_after(5)


@pytest.fixture
def five_matches(ana, monkeypatch):
    """Two to a piece, and the clock stands still, so that two downloads are alike."""
    monkeypatch.setattr(timezone, "now", lambda: ana.created_at)
    monkeypatch.setattr(export, "MATCHES_PER_PIECE", 2)
    return [record_match([ana, guest("Zoë")]) for _ in range(5)]


@pytest.mark.parametrize("path", [JSON, CSV])
def test_the_size_of_a_piece_changes_no_byte(client, five_matches, monkeypatch, path):
    in_pieces = body(client.get(path))
    monkeypatch.setattr(export, "MATCHES_PER_PIECE", 100)
    assert in_pieces == body(client.get(path))


@pytest.mark.parametrize("path", [JSON, CSV])
def test_it_is_compressed_as_one_gzip_file(client, five_matches, path):
    reply = client.get(path, headers={"Accept-Encoding": "gzip"})
    assert reply["Content-Encoding"] == "gzip"
    # Like a browser, zlib reads no further than the end of the first.
    assert zlib.decompress(body(reply), wbits=31) == body(client.get(path))


@pytest.mark.parametrize("path", [JSON, CSV])
def test_a_match_is_read_only_when_its_piece_is_asked_for(client, five_matches, monkeypatch, path):
    read, seats_of = [], records.seats_of
    monkeypatch.setattr(records, "seats_of", lambda *match: read.append(match) or seats_of(*match))

    @async_to_sync
    async def read_by_each_piece(reply):
        return [len(read) async for _ in reply]

    assert read_by_each_piece(client.get(path))[:4] == [0, 2, 4, 5]


def test_it_holds_the_matches_that_there_were_when_it_began(client, ana, five_matches):
    reply = client.get(JSON)
    record_match([ana, BOT])
    records.hand_over(ana, account("ben"))
    found = [each["id"] for each in json.loads(body(reply))["matches"]]
    assert found == [str(match.public_id) for match in five_matches]
