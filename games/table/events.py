"""What happened in a change to a table, beyond the new table itself. Events are never stored."""

from typing import NamedTuple

from msgspec import Struct

from games.engine.bots.faces import Look
from games.engine.emotes import Emote
from games.table.state import Person, Table


class Pointed(Struct, frozen=True, tag="point"):
    seat: int
    index: int | None
    move: int
    after: int = 0


class Reacted(Struct, frozen=True, tag="react"):
    seat: int
    emote: Emote
    after: int = 0


class Faced(Struct, frozen=True, tag="face"):
    seat: int
    index: int
    look: Look


class Knocked(Struct, frozen=True, tag="knock"):
    person: Person
    masked: bool


class MatchFinished(Struct, frozen=True):
    table: Table
    """As the match left it. The same change may go on to free seats, or to deal again."""


class ShowdownFinished(Struct, frozen=True):
    table: Table


Gesture = Pointed | Reacted | Faced | Knocked
"""The events that everyone in the room is sent."""
Event = Gesture | MatchFinished | ShowdownFinished


class Transition(NamedTuple):
    table: Table
    events: tuple[Event, ...] = ()


ActionResult = Table | Transition
"""A change that has no event to tell may give just the table."""


def as_transition(result: ActionResult) -> Transition:
    return result if isinstance(result, Transition) else Transition(result)
