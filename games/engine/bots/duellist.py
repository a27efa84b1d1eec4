"""A duel's opponent keeps to the habits that it was given."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Habits:
    """Stored as JSON with a room and with a duel, so its field names and ids are a format."""

    tell: str
    """Where it puts the Old Maid."""
    weakness: str
    """Where it reaches."""
