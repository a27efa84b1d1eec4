import json

import pytest
from django.core.management import CommandError, call_command

from games.services.records import public_record
from tests.support.matches import BOT, guest, record_match
from tests.support.site import oldmaid


@pytest.fixture
def record(db):
    return public_record(record_match([guest("Zoë"), BOT, BOT], bluff=True))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sound_record_passes_however_an_editor_saved_it(record, tmp_path, capsys, encoding):
    (file := tmp_path / "match.json").write_text(json.dumps(record, ensure_ascii=False), encoding)
    call_command("verify", file)
    assert f"seat {record['result']['loser']} was left" in capsys.readouterr().out


def test_a_tampered_record_exits_1_and_names_the_first_thing_wrong(record, tmp_path):
    record["draws"][2]["card"] = record["draws"][4]["card"] = "JK"
    (file := tmp_path / "match.json").write_text(json.dumps(record))
    ran = oldmaid("verify", file, OLDMAID_DATA_DIR=tmp_path)
    assert ran.returncode == 1
    assert "Draw 2: `card` is 'JK'" in ran.stderr


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (None, "Cannot read"),
        (b"", "not a JSON"),
        (b"\xff\x00\xfe", "not a JSON"),
        (b"[]", "object"),
    ],
)
def test_what_is_no_record_is_explained(tmp_path, content, complaint):
    file = tmp_path / "match.json"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(CommandError, match=complaint):
        call_command("verify", file)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (file := tmp_path / "film.mp4").open("wb") as sparse:
        sparse.truncate(3 * 2**30)
    with pytest.raises(CommandError, match="over 5 MB"):
        call_command("verify", file)
