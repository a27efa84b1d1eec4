"""A table as JSON. Each earlier format is upgraded as it is read."""

from collections.abc import Callable
from typing import Any

import msgspec

from games.table.state import FORMAT, Table

Json = dict[str, Any]


class _Header(msgspec.Struct):
    format: int


_header_decoder = msgspec.json.Decoder(_Header)
_table_decoder = msgspec.json.Decoder(Table)


def encode(table: Table) -> str:
    return msgspec.json.encode(table).decode()


def decode(stored: str) -> Table:
    stored_format = _header_decoder.decode(stored).format
    if stored_format == FORMAT:
        return _table_decoder.decode(stored)
    if stored_format > FORMAT:
        raise ValueError(f"This room was stored in format {stored_format}, by a newer release.")
    table = msgspec.json.decode(stored)
    for earlier in range(stored_format, FORMAT):
        _UPGRADES[earlier](table)
    return msgspec.convert(table | {"format": FORMAT}, Table)


def _upgrade_1(table: Json) -> None:
    """Format 1 had flags in place of a kind, and people's names as an English reader sees them."""
    if table["options"]["public"]:
        table["kind"] = {"type": "public"}
    else:
        flags = {"masked": table["met_strangers"], "throwaway": table["throwaway"]}
        people = sum(bool(seat.get("person")) for seat in table["seats"])
        table["kind"] = {"type": "private", "lasting": table["matches"] > 0 and people > 1, **flags}
    loser = table["play"] and table["play"]["loser"]
    for seat in filter(None, [*table["seats"], loser]):
        if person := seat.get("person"):
            _upgrade_person_1(person)


def _upgrade_person_1(person: Json) -> None:
    if person["player"] is None:
        person.update(name="", alias="")
    elif person["account"]:
        # It was the username, until a migration stored the made-up name.
        person.update(alias=person["alias"] if person["alias"] != person["name"] else "")
    elif person["name"] == person["alias"]:
        person.update(name="")
    elif person["name"].endswith(" (guest)"):
        person.update(name=person["name"].removesuffix(" (guest)"), namesake=True)


def _upgrade_2(table: Json) -> None:
    """Format 2 stored places in the queue, claims and former members as seats."""
    for seat in table["seats"] + table.get("resting", []):
        seat["newcomer"] = seat.pop("passing", False)
    former = table.get("former", [])
    for place in table.get("waiting", []):
        place["displaced"] = any(member["id"] == place["id"] for member in former)
    for claim in table.get("claims", []):
        claim["seat_id"] = claim.pop("wants")
    for member in former:
        member["on_own_list"] = not member.pop("passing", False)


_UPGRADES: dict[int, Callable[[Json], None]] = {1: _upgrade_1, 2: _upgrade_2}
