"""Names that people type, and the friendly ones that the site makes up."""

import secrets
import unicodedata

import regex
from django.core.exceptions import ValidationError

MAX_CHARACTERS = 24
# One character as people see it can take several code points: a family emoji takes seven.
MAX_CODE_POINTS = 240

AVATARS = (
    "bear", "bee", "bunny", "cat", "duck", "fish", "fox", "frog", "lion", "mouse", "owl", "pig",
)  # fmt: skip
_ADJECTIVES = (
    "Bold", "Bouncy", "Brave", "Bright", "Cheeky", "Cheery", "Clever", "Cosy", "Curious", "Dapper",
    "Daring", "Dizzy", "Dreamy", "Fancy", "Fluffy", "Gentle", "Giggly", "Happy", "Jolly", "Kind",
    "Lucky", "Merry", "Nifty", "Nimble", "Plucky", "Quick", "Sleepy", "Snug", "Sunny", "Zippy",
)  # fmt: skip
_MADE_UP = {f"{word} {avatar.title()}": avatar for word in _ADJECTIVES for avatar in AVATARS}

_INVISIBLE = regex.compile(
    r"""
    # These invisible characters do visible work, and are stepped over:
    (?: (?<=\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?)\u200D(?=\p{Extended_Pictographic})
      | (?<=\p{Emoji})[\uFE0E\uFE0F]                                 # emoji presentation
      | \U0001F3F4[\U000E0061-\U000E007A]{4,6}\U000E007F             # the flag of Wales
      | (?<=\p{Arabic}|\p{Canonical_Combining_Class=9})[\u200C\u200D](?=\p{L})  # Persian, Indic
    )(*SKIP)(*FAIL)
    | [\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800]
    """,
    regex.VERBOSE,
)
_PILED_MARKS = regex.compile(r"(\p{M}{4})\p{M}+")


def made_up_name() -> str:
    return secrets.choice(list(_MADE_UP))


def avatar_for(name: str) -> str | None:
    """The animal in a made-up name; None for any other name."""
    return _MADE_UP.get(name)


def clean_name(typed: str) -> str:
    """The name as it will be shown. Raises ValidationError if that is blank or too long."""
    visible = _INVISIBLE.sub("", " ".join(typed.split()))
    name = _PILED_MARKS.sub(r"\1", unicodedata.normalize("NFC", " ".join(visible.split())))
    if not regex.search(r"[^\p{M}\s]", name):
        raise ValidationError("A name needs at least one character that can be seen.", "blank")
    if len(name) > MAX_CODE_POINTS or len(regex.findall(r"\X", name)) > MAX_CHARACTERS:
        raise ValidationError(f"A name can have {MAX_CHARACTERS} characters at most.", "too_long")
    return name
