"""Frames that are passed on to a room and never stored."""

from msgspec import Struct

from games.engine.emotes import Emote


class Pointed(Struct, frozen=True, tag="point"):
    seat: int
    index: int | None
    move: int
    after: int = 0


class Reacted(Struct, frozen=True, tag="react"):
    seat: int
    emote: Emote
    after: int = 0


class Knocked(Struct, frozen=True, tag="knock"):
    name: str


Gesture = Pointed | Reacted | Knocked
