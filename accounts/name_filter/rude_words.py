"""Rude names, in the site's seven languages at once.

The words are glin-profanity's. Its own matching is made for sentences: it refuses Peter, and misses
words that are run together. So only its lists are used.
"""

from functools import cache

import regex
from glin_profanity import Filter

from accounts.name_filter.spelling import readings_of, runs_of, spellings

LANGUAGES = ["english", "german", "spanish", "french", "polish", "arabic", "japanese"]

_UNLISTED = spellings("""
    arse bellend boobies fag hitler kkk kys piss prick wanker  missgeburt siegheil spast
    joder pendeja pendejo polla puto  batard fdp nique ntm  cwel
    كسمك ياكلب ياحمار  うんこ うんち きちがい くそ ちんちん ちんぽ 殺す 死ね
""")
# Listed, but also everyday words or people's names.
_HARMLESS = spellings("""
    asesinato asno bander bloblos bosser bourré bourrée cailler con concha cumming dmuchać
    domination drague escort folle gerbe gerber guro hardcore heroína infierno ische jajeczko jajko
    jajo kos lolita lümmel maciza maldito martillo meuf mufti nayak nek nik pédale péter poon quim
    ramoner rosette sharma shota snatch tanche trio trique twinkie veuve xxx zeb
    اقعد اركب اندر بتاع بنوتي بوكسر تعبان جاد جوزي حمام زان سلب شعر عايز علق فرس لبن لبوة متع محروم
    مرات مراتي نكته واقف ورا
    いたずら ウェブカメラ エスコート カント スリット ファンタジー フィスト フック ラバー ローター
    支配 噴出 幼児 女王様
""")
# What people join to a rude word.
_PADDING = spellings("""
    bag big boy dumb eat er ers face fat girl hat head hole holy hub ilove ing lick licker lord
    lover man master me mr my off poo star sucker ur you your
    kopf  madre tu  gros grosse sale  ال يا
""")
# Rude words that pass when they lead a name and are written as one: Dick Smith, but not DickHead.
_GIVEN_NAME = regex.compile(
    r"^(?:Dick|Kike|Marica|Semen|(?i:moses?|(?:ana|debi)[ _.]l))"
    r"(?!\p{Ll}|\P{L}*(?i:\L<padding>)(?!\p{Ll}))",
    padding=_PADDING,
)
# Stems that no name has, or has in that place: Kinoshita and Shital pass.
_STEM = regex.compile(r"bitch|fuck|kurw|pierd[ao]l|whore|^(?:cunt|scheiss|shit(?![aio])|slut)")
_JAPANESE = regex.compile(r"[\p{Han}\p{Hiragana}]")
_SHORTEST_INSIDE_A_WORD = 7


def is_rude(name: str) -> bool:
    return any(
        any(map(_holds_a_rude_word, words)) or any(map(_is_rude_throughout, runs_of(words)))
        for words in readings_of(_GIVEN_NAME.sub("", name))
    )


def _holds_a_rude_word(word: str) -> bool:
    return bool(_STEM.search(word)) or any(rude in word for rude in _unmistakable())


def _is_rude_throughout(text: str) -> bool:
    """Whether it is nothing but rude words and padding, with at least one of the first."""
    rude = _rude_words()
    # Where a word can end, and whether any up to there was rude.
    ends = {0: False}
    for end in range(1, len(text) + 1):
        for start, rude_so_far in list(ends.items()):
            if (word := text[start:end]) in rude or word in _PADDING:
                ends[end] = ends.get(end) or rude_so_far or word in rude
    return any(ends.get(len(each)) for each in (text, text.removesuffix("s")))


@cache
def _rude_words() -> frozenset[str]:
    listed = Filter({"languages": LANGUAGES, "normalize_unicode": False}).words
    # Disguised spellings are left out, since a name is read undisguised.
    spelt = (entry for entry in listed if regex.fullmatch(r"[\p{L}\p{M} -]+", entry))
    words = spellings(" ".join(entry.replace(" ", "-") for entry in spelt)) | _UNLISTED
    # Two Latin letters are usually someone's initials.
    return frozenset(word for word in words - _HARMLESS if len(word) > 2 or not word.isascii())


@cache
def _unmistakable() -> tuple[str, ...]:
    """Those that are rude even inside a longer word. Japanese has no spaces, so has the most."""

    def shortest(word: str) -> int:
        if not _JAPANESE.match(word):
            return _SHORTEST_INSIDE_A_WORD
        return 2 if regex.search(r"\p{Han}", word) else 3

    return tuple(word for word in _rude_words() if len(word) >= shortest(word))
