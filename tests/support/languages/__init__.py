"""The site's translations, and how to tell that English has been left among them."""

import re
from functools import cache
from pathlib import Path

import polib
from django.conf import settings

from tests.support.languages import pseudo
from tests.support.languages.shared_words import shared_with_english

TRANSLATED = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
DOMAINS = ("django", "djangojs")
_LATIN_TEXT = (Path(__file__).parent / "latin_text.js").read_text()
_TRANSLATABLE_NAMES = (Path(__file__).parent / "translatable_names.js").read_text()
_BROKEN_WORDS = (Path(__file__).parent / "broken_words.js").read_text()


def catalogue_path(language, domain):
    return pseudo.LOCALE / language / "LC_MESSAGES" / f"{domain}.po"


def forms_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def left_in_english(entry, language):
    """The words that a catalogue's entry repeats from its English, and should have translated."""
    kept = set()
    for form in forms_of(entry):
        # Very short words are alike by chance, unless the whole text is.
        shortest = 2 if form in (entry.msgid, entry.msgid_plural) else 3
        kept |= _words(form, shortest) & _english_words(entry, shortest)
    return kept - shared_with_english(language)


def english_in(text, language):
    """For text that is not a page: a frame's message, or a letter. Addresses are passed over."""
    text = re.sub(r"\S+(://|@)\S+", "", text)
    if language == pseudo.CODE:
        return re.findall(r"[A-Za-z]+", text)
    return sorted(_words(text) & _only_in_english(language))


def english_on(page, language):
    """All that a person could read or hear on the page, hidden or not, that has English in it.

    Give players names in another script. Codes and hashes must be marked `translate="no"`.
    """
    latin = page.evaluate(_LATIN_TEXT)
    if language == pseudo.CODE:
        return latin
    return [text for text in latin if english_in(text, language)]


def broken_words(page, language):
    """Those that run over two lines. The pseudo-language's are longer than any real one."""
    return page.evaluate(_BROKEN_WORDS) if language in TRANSLATED else []


def translatable_names(page):
    """Typed text that a browser's translator may change. Tests type in Cyrillic: no page does."""
    return page.evaluate(_TRANSLATABLE_NAMES)


def assert_declared(page, language):
    direction = "rtl" if language.startswith("ar") else "ltr"
    assert page.locator("html").evaluate("it => [it.lang, it.dir]") == [language, direction]


@cache
def _only_in_english(language):
    entries = [e for domain in DOMAINS for e in polib.pofile(catalogue_path(language, domain))]
    return english_words_of(entries, language)


def english_words_of(entries, language):
    """The words of our English that are not also words of the language, as German's "was" is.

    An entry is no evidence for a word of its own English, which it may only have copied.
    """
    english, native = set(), shared_with_english(language)
    for entry in entries:
        english |= _english_words(entry)
        native |= _words(" ".join(forms_of(entry))) - _english_words(entry)
    return english - native


def _english_words(entry, shortest=3):
    return _words(f"{entry.msgid} {entry.msgid_plural}", shortest)


def _words(text, shortest=3):
    return set(re.findall(rf"[^\W\d_]{{{shortest},}}", pseudo.MARKUP.sub(" ", text).lower()))
