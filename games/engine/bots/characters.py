"""The cast. Records name a bot by its slug, so a slug is never renamed or removed."""

from dataclasses import dataclass
from typing import Literal

Level = Literal["novice", "sharp"]


@dataclass(frozen=True, slots=True)
class Character:
    slug: str
    level: Level

    @property
    def name(self) -> str:
        return self.slug.title()

    @property
    def avatar(self) -> str:
        return f"bot-{self.slug}"


_CAST = (
    Character("pip", "novice"),
    Character("dot", "novice"),
    Character("biscuit", "novice"),
    Character("wobble", "novice"),
    Character("marlowe", "sharp"),
    Character("vesper", "sharp"),
    Character("quill", "sharp"),
    Character("duchess", "sharp"),
)

CHARACTERS = {character.slug: character for character in _CAST}
