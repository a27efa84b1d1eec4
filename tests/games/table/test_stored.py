"""What a release stored must open, whole, in every later one. Add samples; never edit one."""

import json
from pathlib import Path

import pytest

from games.engine.record import record, replay
from games.table.state import decode, encode
from tests.games.table.sitting import Sitting

STORED = Path(__file__).with_name("stored")


def holds_all_of(whole, part):
    """Equal, but for fields that were added since."""
    if isinstance(part, dict):
        return all(name in whole and holds_all_of(whole[name], part[name]) for name in part)
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds_all_of, whole, part))
    return whole == part


@pytest.mark.parametrize("sample", sorted(STORED.glob("room-*")), ids=lambda path: path.stem)
def test_a_stored_room_opens_whole_and_plays_on(sample):
    sitting = Sitting()
    sitting.table = decode(sample.read_text())
    assert holds_all_of(json.loads(encode(sitting.table)), json.loads(sample.read_text()))
    sitting.wait(24 * 3600)
    match = sitting.table.play.match
    assert list(replay(record(match)))[-1] == match


@pytest.mark.parametrize("sample", sorted(STORED.glob("record-*")), ids=lambda path: path.stem)
def test_a_stored_record_still_replays(sample):
    stored = json.loads(sample.read_text())
    assert holds_all_of(record(list(replay(stored))[-1]), stored)


def test_a_room_from_a_later_release_is_not_misread():
    later = json.loads((STORED / "room-1-finished.json").read_text()) | {"format": 99}
    with pytest.raises(ValueError, match="newer release"):
        decode(json.dumps(later))
