"""What a release stored must open, whole, in every later one. Add samples; never edit one."""

import json
from pathlib import Path

import pytest

from games.engine.record import record, replay
from games.table import flow
from games.table.kinds import Private, Public
from games.table.state import Person
from games.table.stored import decode, encode
from games.wording.names import name_of, names_at
from tests.games.table.sitting import Sitting

STORED = Path(__file__).with_name("stored")


def holds_all_of(whole, part):
    """Equal, but for fields that were added since."""
    if isinstance(part, dict):
        return all(name in whole and holds_all_of(whole[name], part[name]) for name in part)
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds_all_of, whole, part))
    return whole == part


def written_in(stored_format, table):
    written = json.loads(encode(table)) | {"format": stored_format}
    if stored_format == 2:
        for claim in written["claims"]:
            claim["wants"] = claim.pop("seat_id")
    if stored_format == 1:
        names = names_at(table)
        written["options"]["public"] = table.kind.listed
        written |= {"met_strangers": table.kind.masked, "throwaway": table.kind.throwaway}
        for seat in filter(None, [*written["seats"], written["play"]["loser"]]):
            seat["name"] = names[seat["id"]]
            if person := seat.get("person"):
                known, masked = Person(**person), not person["account"]
                person.update(
                    name=name_of(known, masked=False), alias=name_of(known, masked=masked)
                )
    return written


@pytest.mark.parametrize("sample", sorted(STORED.glob("room-*")), ids=lambda path: path.stem)
def test_a_stored_room_opens_whole_and_plays_on(sample):
    sitting = Sitting()
    sitting.table = decode(sample.read_text())
    stored = json.loads(sample.read_text())
    assert holds_all_of(written_in(stored["format"], sitting.table), stored)
    sitting.wait(24 * 3600)
    match = sitting.finish().table.play.match
    assert list(replay(record(match)))[-1] == match


@pytest.fixture(params=[2, 3])
def busy(request):
    """Ana, Ed and Di play. Cy sits it out, and a laptop claims her seat. Ben's seat went to Ed, and
    Flo queues behind him. Gus, his local Mia, Hal and Ivy have left."""
    sitting = Sitting()
    for name in ("Ana", "Gus", "Hal", "Ivy", "Ben", "Cy", "Di", "Ed", "Flo", "laptop"):
        sitting.person(name)
    name = f"{request.param}-queue-claim-former.json"
    sitting.shown = json.loads((STORED / "shown-2-queue-claim-former.json").read_text())
    sitting.open((STORED / f"room-{name}").read_text(), now=sitting.shown["Ana"]["now"])
    return sitting


def test_everyone_at_a_stored_room_sees_what_the_release_showed_them(busy):
    assert len(busy.shown) == 5
    for name, then in busy.shown.items():
        assert holds_all_of(busy.state(name), then | {"version": busy.table.version}), name


def test_a_stored_claim_can_be_approved(busy):
    busy.send("Ana", "approve", id=busy.state("laptop")["your_ids"][0])
    assert busy.state("laptop")["your_ids"] == [busy.seat("Cy")["id"]]


def test_a_stored_queue_keeps_whoever_was_displaced_and_drops_whoever_gives_up(busy):
    busy.disconnect("Flo")
    busy.wait(3600)
    busy.apply(flow.no_change)
    assert busy.queue == ["Ben"]
    busy.finish().send("Ed", "leave")
    assert (busy.seat("Ben")["losses"], busy.queue) == (1, [])


def test_stored_former_members_have_their_score_and_help_back(busy):
    assert busy.table.is_on_list_of(busy.person("Hal").player)
    busy.finish().send("Ana", "configure", rules="classic")
    busy.ask("Gus")
    busy.send("Gus", "add_local", name="Mia")
    assert (busy.seat("Gus")["losses"], busy.seat("Mia")["picture_help"]) == (1, True)


@pytest.mark.parametrize("sample", sorted(STORED.glob("record-*")), ids=lambda path: path.stem)
def test_a_stored_record_still_replays(sample):
    stored = json.loads(sample.read_text())
    assert holds_all_of(record(list(replay(stored))[-1]), stored)


@pytest.mark.parametrize(
    ("public", "met_strangers", "throwaway", "kind"),
    [
        (False, False, False, Private()),
        (False, False, True, Private(throwaway=True)),
        (False, True, False, Private(masked=True)),
        (True, False, False, Public()),
    ],
)
def test_the_flags_of_format_1_become_a_kind(public, met_strangers, throwaway, kind):
    stored = json.loads((STORED / "room-1-under-way.json").read_text())
    stored["options"]["public"] = public
    stored |= {"met_strangers": met_strangers, "throwaway": throwaway, "matches": 0}
    assert decode(json.dumps(stored)).kind == kind


@pytest.mark.parametrize(
    ("player", "name", "alias", "typed"),
    [
        (1, "Ana (guest)", "Bold Bear", "Ana"),
        (1, "Bold Bear", "Bold Bear", ""),
        (None, "Former player", "Former player", ""),
    ],
)
def test_the_english_in_format_1_is_dropped_and_reads_the_same(player, name, alias, typed):
    stored = json.loads((STORED / "room-1-under-way.json").read_text())
    stored["seats"][0]["person"].update(player=player, name=name, alias=alias)
    person = decode(json.dumps(stored)).seats[0].person
    assert person.name == typed
    assert [name_of(person, masked=masked) for masked in (False, True)] == [name, alias]


def test_a_room_from_a_later_release_is_not_misread():
    later = json.loads((STORED / "room-1-finished.json").read_text()) | {"format": 99}
    with pytest.raises(ValueError, match="newer release"):
        decode(json.dumps(later))
