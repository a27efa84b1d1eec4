"""Every language has every message, with the same places, and is compiled as it is written."""

import re
from collections import Counter
from gettext import c2py

import polib
import pytest
from django.utils import translation

from accounts import library_messages, made_up_names, names
from games.engine.bots.characters import CHARACTERS
from games.wording.sentences import say
from tests.support.languages import (
    DOMAINS,
    TRANSLATED,
    catalogue_path,
    english_words_of,
    forms_of,
    left_in_english,
)
from tests.support.languages.pseudo import LOCALE

PLACE = re.compile(r"%\(\w+\)[\d.]*[a-z]|%.?|\{\w*\}")
TAG = re.compile(r"<[^>]*>")


def key_of(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def counts_by_form(catalogue):
    """How many whole numbers up to 200 take each plural form."""
    form_of = c2py(re.search(r"plural=([^;]+)", catalogue.metadata["Plural-Forms"])[1])
    return Counter(map(form_of, range(201)))


def faults_in(catalogue, template):
    wanted, present = set(map(key_of, template)), set(map(key_of, catalogue))
    yield from (("missing", key[1]) for key in wanted - present)
    yield from (("stale", key[1]) for key in present - wanted)
    counts = counts_by_form(catalogue)
    for entry in catalogue:
        yield from ((fault, entry.msgid) for fault in faults_of(entry, counts))


def faults_of(entry, counts):
    english, forms = entry.msgid_plural or entry.msgid, forms_of(entry)
    if entry.obsolete:
        yield "stale"
    if entry.fuzzy:
        yield "fuzzy"
    if not all(forms) or (entry.msgid_plural and len(forms) != len(counts)):
        yield "missing"
        return
    for number, form in enumerate(forms):
        places, wanted = set(PLACE.findall(form)), set(PLACE.findall(english))
        # A form that stands for one number alone may spell it out, as Arabic's dual does.
        may_drop = 1 if entry.msgid_plural and counts[number] == 1 else 0
        if places - wanted or len(wanted - places) > may_drop:
            yield "places"
        # A translation is trusted as HTML, and may stand inside an attribute.
        if Counter(TAG.findall(form)) != Counter(TAG.findall(english)):
            yield "markup"
        if re.search('["<>]', TAG.sub("", form)):
            yield "markup"


@pytest.mark.parametrize("domain", DOMAINS)
@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_is_whole_and_compiled(language, domain):
    path = catalogue_path(language, domain)
    catalogue = polib.pofile(path)
    assert list(faults_in(catalogue, polib.pofile(LOCALE / f"{domain}.pot"))) == []

    compiled = polib.mofile(path.with_suffix(".mo"))
    written, shipped = ({key_of(e): forms_of(e) for e in each} for each in (catalogue, compiled))
    assert shipped == written, "Run `make messages`."
    assert compiled.metadata["Plural-Forms"] == catalogue.metadata["Plural-Forms"]


@pytest.mark.parametrize(
    ("entry", "faults"),
    [
        ('msgid "<b>%(name)s</b> wins"\nmsgstr "<b>%(name)s</b> siegt"', []),
        ("", ["missing"]),
        ('msgid "<b>%(name)s</b> wins"\nmsgstr ""', ["missing"]),
        ('msgid "Won"\nmsgstr "Sieg"', ["missing", "stale"]),
        ('#, fuzzy\nmsgid "<b>%(name)s</b> wins"\nmsgstr "<b>%(name)s</b> siegt"', ["fuzzy"]),
        ('msgid "<b>%(name)s</b> wins"\nmsgstr "<b>%(Name)s</b> siegt"', ["places"]),
        ('msgid "<b>%(name)s</b> wins"\nmsgstr "<b>%(name)s</b> siegt zu 100 %"', ["places"]),
        ('msgid "<b>%(name)s</b> wins"\nmsgstr "<b>%(name)s siegt"', ["markup"]),
    ],
)
def test_the_check_finds_each_kind_of_fault(entry, faults):
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
    template = polib.pofile(header + 'msgid "<b>%(name)s</b> wins"\nmsgstr ""')
    assert [fault for fault, _ in faults_in(polib.pofile(header + entry), template)] == faults


@pytest.mark.parametrize("domain", DOMAINS)
@pytest.mark.parametrize("language", TRANSLATED)
def test_no_entry_is_left_in_english(language, domain):
    catalogue = polib.pofile(catalogue_path(language, domain))
    left = {e.msgid: words for e in catalogue if (words := left_in_english(e, language))}
    assert left == {}, "Translate these, or list the words in languages/shared_words.py."


@pytest.mark.parametrize(
    ("english", "german", "left"),
    [
        ("Start a <b>bluff</b> duel", "Ein <b>Bluff</b>-Duell beginnen", set()),
        ("Start a bluff duel", "Start a bluff duel", {"start", "duel"}),
        ("Start a bluff duel", "Ein Bluff duel beginnen", {"duel"}),
        ("No", "No", {"no"}),
    ],
)
def test_the_check_finds_english_that_was_copied(english, german, left):
    assert left_in_english(polib.POEntry(msgid=english, msgstr=german), "de") == left


def test_a_copied_entry_excuses_no_english_on_a_page():
    words = {"It was mine": "It was mine", "What now?": "Was nun?"}
    entries = [polib.POEntry(msgid=english, msgstr=german) for english, german in words.items()]
    assert english_words_of(entries, "de") == {"mine", "what", "now"}


@pytest.mark.parametrize(("language", "forms"), [("ja", 1), ("de", 2), ("pl", 3), ("ar", 6)])
def test_whole_numbers_take_as_many_forms_as_the_language_has(language, forms):
    for domain in DOMAINS:
        assert len(counts_by_form(polib.pofile(catalogue_path(language, domain)))) == forms


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_form_accepts_each_made_up_name_and_reads_it_back(language):
    with translation.override(language):
        for key in made_up_names.KEYS:
            assert made_up_names.key_in(names.clean_name(made_up_names.in_words(key))) == key


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_two_bots_share_a_name(language):
    with translation.override(language):
        assert len({say(bot.name) for bot in CHARACTERS.values()}) == len(CHARACTERS)


def test_the_libraries_still_say_what_we_translate_for_them(settings):
    settings.LOCALE_PATHS = []
    with translation.override("de"):
        assert [
            each for each in library_messages.MESSAGES if translation.gettext(each) == each
        ] == []


def test_every_translation_is_offered_and_has_a_glossary():
    assert {path.parent.name for path in LOCALE.glob("*/LC_MESSAGES")} == set(TRANSLATED)
    assert {path.parent.name for path in LOCALE.glob("*/glossary.md")} == set(TRANSLATED)
