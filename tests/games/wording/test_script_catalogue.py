"""xgettext 0.21 can lose its place in a template literal or a regex, and drop what follows."""

import json
import re
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parents[3]
SCRIPTS = {str(file.relative_to(ROOT)): file.read_text() for file in ROOT.glob("static/js/**/*.js")}
TEXT = r'\s*("(?:[^"\\]|\\.)*")\s*'
CALL = re.compile(rf"\b(?:gettext\({TEXT},?\s*\)|ngettext\({TEXT},{TEXT},|pgettext\({TEXT},{TEXT})")


def messages_in(source):
    for plain, singular, plural, context, meant in CALL.findall(source):
        parts = (context, plain or singular or meant, plural)
        yield tuple(json.loads(part) if part else "" for part in parts)


def test_every_call_is_given_whole_and_literal_text():
    for name, source in SCRIPTS.items():
        assert len(CALL.findall(source)) == source.count("gettext("), name


def test_the_catalogue_holds_exactly_what_the_scripts_say():
    """If this fails, first run `make messages`."""
    said = {message for source in SCRIPTS.values() for message in messages_in(source)}
    catalogue = polib.pofile(ROOT / "locale/djangojs.pot")
    assert said
    assert said == {(entry.msgctxt or "", entry.msgid, entry.msgid_plural) for entry in catalogue}
