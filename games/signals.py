"""The events that apps above this one can listen to. A receiver gets one as `event`.

All are often sent on the thread that commits every move, so a receiver must not wait for anything.
"""

from dataclasses import dataclass

from django.db import transaction
from django.dispatch import Signal

from games.table.state import Table

committed = Signal(use_caching=True)
"""Sent after the commit, by the event's class. A crash loses it, so a sweep must make that good."""

saved_by_turns = Signal()
"""A `TableChanged`, for a table that is played by turns or was until now.

It is sent inside the change's transaction, so what a receiver writes is stored with it or not at
all, and a receiver that fails undoes the change.
"""

saved_in_duel = Signal()
"""A duel's `MatchRecorded` or `ShowdownRecorded`, sent inside the transaction likewise."""


@dataclass(frozen=True, slots=True)
class TableChanged:
    code: str
    before: Table
    after: Table
    now: int


@dataclass(frozen=True, slots=True)
class MatchRecorded:
    code: str
    table: Table
    """As the match left it."""


@dataclass(frozen=True, slots=True)
class ShowdownRecorded:
    code: str
    table: Table
    """As the showdown left it."""


def publish(event: MatchRecorded | ShowdownRecorded) -> None:
    if event.table.kind.duel:
        saved_in_duel.send(type(event), event=event)
    transaction.on_commit(lambda: committed.send_robust(type(event), event=event))
