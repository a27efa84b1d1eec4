"""Names that people type."""

import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

MAX_CHARACTERS = 24
LONGEST_TITLE = 40
# One character as people see it can take several code points: a family emoji takes seven.
MAX_CODE_POINTS = 240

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
# What capitals gain or lose on some keyboards: the dot of an i, and a Greek letter's accents.
_MARKS_OF_CASE = regex.compile(r"(?<=[ij])\u0307+|(?<=\p{Greek})\p{M}+")
_USERNAME = regex.compile(r"(?:[\p{L}\p{N}]\p{M}{0,4}|[._-])+")
_RESERVED = {
    "admin", "administrator", "bot", "formerplayer", "guest", "moderator", "oldmaid", "operator",
    "theoldmaid", "you",
}  # fmt: skip


def tidied(typed: str) -> str:
    """Without invisible characters, odd spaces or piles of accents."""
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFC", " ".join(typed.split())))
    return _PILED_MARKS.sub(r"\1", unicodedata.normalize("NFC", " ".join(visible.split())))


def clean_name(typed: str, most: int = MAX_CHARACTERS) -> str:
    """The name as it will be shown. Raises ValidationError if that is blank or too long."""
    name = tidied(typed)
    if not regex.search(r"[^\p{M}\s]", name):
        raise ValidationError(_("A name needs at least one character that can be seen."), "blank")
    if len(name) > MAX_CODE_POINTS or len(regex.findall(r"\X", name)) > most:
        too_long = ngettext(
            "A name can have %(count)d character at most.",
            "A name can have %(count)d characters at most.",
            most,
        )
        raise ValidationError(too_long, "too_long", {"count": most})
    return name


def marked_as_guest(name: str) -> str:
    # Translators: A guest who has taken the name of someone's account.
    return _("%(name)s (guest)") % {"name": name}


def key_of(name: str) -> str:
    """The same for any two names that one could be mistaken for the other.

    Keys are stored, so a change here needs a migration that works them all out again.
    """
    folded = unicodedata.normalize("NFKC", _IGNORABLE.sub("", name)).casefold()
    return unicodedata.normalize("NFKC", folded).translate(_LOOK_ALIKES)[:KEY_LENGTH]


def sign_in_key_of(name: str) -> str:
    """`key_of`, but also the same whichever language's rules changed the case. It is stored too.

    In Turkish, İ is the capital of i, and I of a dotless i. Greek capitals lose their accents.
    """
    dotted = key_of(name).replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")
    return key_of(_MARKS_OF_CASE.sub("", unicodedata.normalize("NFD", dotted)))


def validate_username(username: str) -> None:
    """A username stands in /players/<username>/ and in /players/<username>.json."""
    if not _USERNAME.fullmatch(username) or _IGNORABLE.search(username):
        raise ValidationError(
            _("Use only letters, numbers, full stops, hyphens and underscores, with no spaces."),
            "invalid",
        )
    if not username.strip("._-"):
        raise ValidationError(_("A username needs at least one letter or number."), "blank")
    if username.lower().endswith(".json"):
        raise ValidationError(_("A username can’t end in “.json”."), "suffix")


def is_reserved(username: str) -> bool:
    """Whether it reads as one of the site's own labels. Only the operator may hand those out."""
    return regex.sub(r"[._-]", "", sign_in_key_of(username)) in _RESERVED
