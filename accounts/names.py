"""Names that people type, and the friendly ones that the site makes up."""

import secrets
import unicodedata
from collections.abc import Collection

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

KEY_LENGTH = 100
_IGNORABLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cs}]")
# Cyrillic and Greek letters that, in one case or the other, are drawn like Latin ones.
_LOOK_ALIKES = str.maketrans(
    "авекмнорстухіјѕαβεζηικμνορτυχ",
    "abekmhopctyxijsabezhikmnoptyx",
)
_USERNAME = regex.compile(r"(?:[\p{L}\p{N}]\p{M}{0,4}|[._-])+")
_RESERVED = {
    "admin", "administrator", "bot", "formerplayer", "guest", "moderator", "oldmaid", "operator",
    "theoldmaid", "you",
}  # fmt: skip


def made_up_name(unlike: Collection[str] = ()) -> str:
    """`unlike` holds the symbols of avatars that are taken. They are avoided while any is free."""
    free = [name for name, avatar in _MADE_UP.items() if symbol_of(avatar) not in unlike]
    return secrets.choice(free or list(_MADE_UP))


def symbol_of(avatar: str) -> str:
    return f"avatar-{avatar}"


def avatar_for(name: str) -> str | None:
    """The animal in a made-up name; None for any other name."""
    return _MADE_UP.get(name)


def clean_name(typed: str) -> str:
    """The name as it will be shown. Raises ValidationError if that is blank or too long."""
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFC", " ".join(typed.split())))
    name = _PILED_MARKS.sub(r"\1", unicodedata.normalize("NFC", " ".join(visible.split())))
    if not regex.search(r"[^\p{M}\s]", name):
        raise ValidationError("A name needs at least one character that can be seen.", "blank")
    if len(name) > MAX_CODE_POINTS or len(regex.findall(r"\X", name)) > MAX_CHARACTERS:
        raise ValidationError(f"A name can have {MAX_CHARACTERS} characters at most.", "too_long")
    return name


def key_of(name: str) -> str:
    """The same for any two names that one could be mistaken for the other.

    Keys are stored, so a change here needs a migration that works them all out again.
    """
    folded = unicodedata.normalize("NFKC", _IGNORABLE.sub("", name)).casefold()
    return unicodedata.normalize("NFKC", folded).translate(_LOOK_ALIKES)[:KEY_LENGTH]


def validate_username(username: str) -> None:
    """A username stands in /players/<username>/ and in /players/<username>.json."""
    if not _USERNAME.fullmatch(username) or _IGNORABLE.search(username):
        raise ValidationError(
            "Use only letters, numbers, full stops, hyphens and underscores, with no spaces.",
            "invalid",
        )
    if not username.strip("._-"):
        raise ValidationError("A username needs at least one letter or number.", "blank")
    if username.lower().endswith(".json"):
        raise ValidationError("A username can’t end in “.json”.", "suffix")


def is_reserved(username: str) -> bool:
    """Whether it reads as one of the site's own labels. Only the operator may hand those out."""
    return regex.sub(r"[._-]", "", key_of(username)) in _RESERVED
