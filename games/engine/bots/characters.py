"""The cast. Records name a bot by its slug, so a slug is never renamed or removed."""

from dataclasses import dataclass
from typing import Literal

from games.engine.messages import Message

Level = Literal["novice", "sharp"]


@dataclass(frozen=True, slots=True)
class Character:
    slug: str
    level: Level
    name: Message

    @property
    def avatar(self) -> str:
        return f"bot-{self.slug}"


CAST = (
    # Translators: A bot's name, as are Dot, Biscuit, Wobble, Marlowe, Vesper, Quill and Duchess.
    Character("pip", "novice", Message("Pip")),
    Character("dot", "novice", Message("Dot")),
    Character("biscuit", "novice", Message("Biscuit")),
    Character("wobble", "novice", Message("Wobble")),
    Character("marlowe", "sharp", Message("Marlowe")),
    Character("vesper", "sharp", Message("Vesper")),
    Character("quill", "sharp", Message("Quill")),
    Character("duchess", "sharp", Message("Duchess")),
)

STRANGER = Character("stranger", "novice", Message("The Stranger"))
"""Plays only the daily duel."""

CHARACTERS = {character.slug: character for character in (*CAST, STRANGER)}
