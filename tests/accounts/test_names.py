import unicodedata

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.names import clean_name, key_of

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        *("A", "Zoë", "Владимир", "さくら", "李明", "محمد", "שרה", "प्रिया", "น้ำผึ้ง", "<b>Ana</b>"),
        *("🦊", "👍🏽", "❤\ufe0f", "1\ufe0f\u20e3", "🏳\ufe0f\u200d🌈", "🇯🇵", WALES),
        *("علی\u200cمحمد", "ශ්\u200dරී", "x" * 24, FAMILY * 24),
    ],
)
def test_a_name_in_any_script_is_kept_as_it_is(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Ana \t\n Lee\u00a0", "Ana Lee"),
        ("A\u200bn\u200da\ufeff\u00ad\x00", "Ana"),
        ("\u202eAna\u202c", "Ana"),
        ("\u2067Ana\u2069\u200f\u061c", "Ana"),
        ("Ana \u3164 Lee\U000e0041", "Ana Lee"),
        ("Zoe\u0308", "Zoë"),
        ("x" + "\u0336" * 50, "x" + "\u0336" * 4),
    ],
)
def test_what_cannot_be_seen_is_cleaned_out(typed, shown):
    assert clean_name(typed) == shown


@pytest.mark.parametrize(
    "typed", ["", " ", "\u200b", "\u202e", "\u2800", "\u3164", "\u0301", "x" * 25, FAMILY * 25]
)
def test_a_blank_or_long_name_is_refused(typed):
    with pytest.raises(ValidationError):
        clean_name(typed)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("a é\u0301\u200b\u200c\u200d\ufe0f\u202e\u2066\x00\n👩1ع्", max_size=20))
def test_a_cleaned_name_is_clean(typed):
    name = clean_name(f"x{typed}")
    assert name == unicodedata.normalize("NFC", " ".join(name.split()))
    assert not set(name) & set("\u200b\u202e\u2066\x00\n")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ana", "aNA"),
        ("Émile", "e\u0301MILE"),
        ("Straße", "STRASSE"),
        ("Ana", "\uff21na"),
        ("Ana", "\N{CYRILLIC CAPITAL LETTER A}na"),
        ("Tom", "T\N{GREEK SMALL LETTER OMICRON}m"),
        ("Ana1", "Ana1\ufe0f"),
    ],
)
def test_names_that_look_alike_share_a_key(one, other):
    assert key_of(one) == key_of(other)


def test_other_names_do_not():
    assert len({key_of(name) for name in ("Ana", "Anna", "Aña", "Ana_", "Аня")}) == 5
