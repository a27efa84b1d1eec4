"""The words in a name, however it was spaced, capitalised or disguised."""

import unicodedata
from collections.abc import Iterator
from itertools import accumulate

import regex

from accounts.names import key_of

LONGEST_RUN = 16

_WORD = regex.compile(
    r"""
      \p{Lu}+(?!\p{Ll}) | \p{Lu}?\p{Ll}+     # BigBen is two words
    | \p{Han}+ | [\p{Hiragana}ー]+ | [\p{Katakana}ー]+
    | [\p{L}--[\p{Cased}\p{Han}\p{Hiragana}\p{Katakana}]]+
    """,
    regex.VERBOSE | regex.VERSION1,
)
# A kana's voicing mark makes another letter, so it stays.
_ORNAMENTS = regex.compile(r"[\p{M}\N{ARABIC TATWEEL}--[\u3099\u309A]]", regex.VERSION1)
_STRETCHED = regex.compile(r"(\p{L})\1{2,}", regex.IGNORECASE)
_IN_A_WORD = regex.compile(r"[\p{Latin}\d@$!]*\p{Latin}[\p{Latin}\d@$!]*")
_FOR_LETTERS = str.maketrans("013457@$!", "oieastasi")
_SAME_LETTER = {
    ord("ł"): ord("l"),
    ord("\N{ARABIC LETTER ALEF MAKSURA}"): ord("\N{ARABIC LETTER YEH}"),
    ord("\N{ARABIC LETTER TEH MARBUTA}"): ord("\N{ARABIC LETTER HEH}"),
    **{katakana: katakana - ord("ァ") + ord("ぁ") for katakana in range(ord("ァ"), ord("ヶ") + 1)},
}


def spellings(entries: str) -> frozenset[str]:
    """A list's entries, which spaces separate, as `runs_of` would spell each."""
    return frozenset("".join(_words_in(entry)) for entry in entries.split())


def readings_of(name: str) -> set[tuple[str, ...]]:
    """Its words as they stand, with digits read as letters, and with stretched letters undone."""
    plain = _plain(name)
    decoded = _IN_A_WORD.sub(lambda word: word[0].translate(_FOR_LETTERS), plain)
    return {
        _words_in(_STRETCHED.sub(unstretched, spelling))
        for spelling in (plain, decoded)
        for unstretched in (r"\g<0>", r"\1", r"\1\1")
    }


def runs_of(words: tuple[str, ...]) -> Iterator[str]:
    """Each word, and each few in a row joined up, since r.u.d.e is read as four."""
    for start in range(len(words)):
        yield from accumulate(words[start : start + LONGEST_RUN])


def _words_in(text: str) -> tuple[str, ...]:
    """In lower case and without accents. Digits and punctuation only separate them."""
    return tuple(key_of(word).translate(_SAME_LETTER) for word in _WORD.findall(_plain(text)))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", _ORNAMENTS.sub("", unicodedata.normalize("NFKD", text)))
