"""The events that apps above this one can listen to, with `@receiver(committed, sender=TurnBegan)`.

A receiver gets `event` after the commit, often on the thread that commits every move, so it should
only hand work to `background.enqueue`. A crash loses events, so a sweep must make that work good.
"""

from dataclasses import dataclass

from django.db import transaction
from django.dispatch import Signal

from games.table.state import Table

committed = Signal(use_caching=True)


@dataclass(frozen=True, slots=True)
class TurnBegan:
    """The match now waits for another seat, or its first. A draw and then an offer are one turn."""

    code: str
    table: Table
    seat: int


@dataclass(frozen=True, slots=True)
class MatchRecorded:
    code: str
    table: Table
    """As the match left it."""


def publish(event: TurnBegan | MatchRecorded) -> None:
    if committed.has_listeners(type(event)):
        transaction.on_commit(lambda: committed.send_robust(type(event), event=event))
