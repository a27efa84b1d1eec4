"""Carries out what a process's sockets have asked for since its last commit."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.refusal import Refusal
from games.services import store
from games.services.news import Done, Snapshot
from games.table.flow import Action


class Move(NamedTuple):
    code: str
    held: Snapshot
    """The latest that the process has heard of the room. It spares a read if it is current."""
    action: Action


def carry_out(moves: Sequence[Move]) -> list[Done | Exception]:
    rooms = store.lock_if_current({move.code: move.held for move in moves})
    drafts = []
    outcomes: list[Done | Exception] = []
    for code, _, action in moves:
        try:
            draft = store.draft(rooms.get(code) or store.load(code, lock=True), action)
        except Refusal as refusal:
            outcomes.append(refusal)
        else:
            rooms[code] = draft.after
            drafts.append(draft)
            outcomes.append(draft.done)
    store.save(drafts)
    return outcomes
