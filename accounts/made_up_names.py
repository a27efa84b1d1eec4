"""The friendly names that the site makes up. One is stored as a key, such as `bold-bear`."""

import secrets
from collections.abc import Collection
from functools import cache
from itertools import product

from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.names import MAX_CODE_POINTS, tidied
from core.remembering import remembered

ANIMALS = {
    "bear": pgettext_lazy("avatar", "Bear"),
    "bee": pgettext_lazy("avatar", "Bee"),
    "bunny": pgettext_lazy("avatar", "Bunny"),
    "cat": pgettext_lazy("avatar", "Cat"),
    "duck": pgettext_lazy("avatar", "Duck"),
    "fish": pgettext_lazy("avatar", "Fish"),
    "fox": pgettext_lazy("avatar", "Fox"),
    "frog": pgettext_lazy("avatar", "Frog"),
    "lion": pgettext_lazy("avatar", "Lion"),
    "mouse": pgettext_lazy("avatar", "Mouse"),
    "owl": pgettext_lazy("avatar", "Owl"),
    "pig": pgettext_lazy("avatar", "Pig"),
}
"""Each is also an avatar."""
_PATTERNS = {
    # Translators: This and the like are players' made-up names, such as "Bold Bear". Each must
    # suit every animal, so where adjectives take a gender, use a form that does not.
    "bold": _("Bold %(animal)s"),
    "bouncy": _("Bouncy %(animal)s"),
    "brave": _("Brave %(animal)s"),
    "bright": _("Bright %(animal)s"),
    "cheeky": _("Cheeky %(animal)s"),
    "cheery": _("Cheery %(animal)s"),
    "clever": _("Clever %(animal)s"),
    "cosy": _("Cosy %(animal)s"),
    "curious": _("Curious %(animal)s"),
    "dapper": _("Dapper %(animal)s"),
    "daring": _("Daring %(animal)s"),
    "dizzy": _("Dizzy %(animal)s"),
    "dreamy": _("Dreamy %(animal)s"),
    "fancy": _("Fancy %(animal)s"),
    "fluffy": _("Fluffy %(animal)s"),
    "gentle": _("Gentle %(animal)s"),
    "giggly": _("Giggly %(animal)s"),
    "happy": _("Happy %(animal)s"),
    "jolly": _("Jolly %(animal)s"),
    "kind": _("Kind %(animal)s"),
    "lucky": _("Lucky %(animal)s"),
    "merry": _("Merry %(animal)s"),
    "nifty": _("Nifty %(animal)s"),
    "nimble": _("Nimble %(animal)s"),
    "plucky": _("Plucky %(animal)s"),
    "quick": _("Quick %(animal)s"),
    "sleepy": _("Sleepy %(animal)s"),
    "snug": _("Snug %(animal)s"),
    "sunny": _("Sunny %(animal)s"),
    "zippy": _("Zippy %(animal)s"),
}
KEYS = frozenset(map("-".join, product(_PATTERNS, ANIMALS)))


def choose(unlike: Collection[str] = ()) -> str:
    """`unlike` holds the symbols of avatars that are taken. They are avoided while any is free."""
    free = [key for key in KEYS if avatar_of(key) not in unlike]
    return secrets.choice(free or list(KEYS))


def all_avatars_but(symbol: str) -> list[str]:
    """As `unlike`, to be given that one."""
    return [each for each in map(symbol_of, ANIMALS) if each != symbol]


def animal_in(key: str) -> str:
    return key.partition("-")[2]


def with_animal(key: str, animal: str) -> str:
    return f"{key.partition('-')[0]}-{animal}"


def symbol_of(animal: str) -> str:
    return f"avatar-{animal}"


def avatar_of(key: str) -> str:
    return symbol_of(animal_in(key))


def in_words(key: str) -> str:
    """In the reader's language."""
    adjective, _, animal = key.partition("-")
    if adjective not in _PATTERNS or animal not in ANIMALS:
        return key
    return _PATTERNS[adjective] % {"animal": ANIMALS[animal]}


def key_in(typed: str) -> str | None:
    """Reads back a made-up name that a form showed in the reader's language."""
    # The text is remembered, so its length needs a limit.
    return _key_in(typed) if len(typed) <= MAX_CODE_POINTS else None


@remembered(4096)
def _key_in(typed: str) -> str | None:
    return _keys_by_words(get_language()).get(tidied(typed))


@cache
def _keys_by_words(language: str) -> dict[str, str]:
    return {tidied(in_words(key)): key for key in KEYS}
