from importlib import import_module

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from accounts import made_up_names
from accounts.name_filter import is_fit, require_fit
from tests.support.languages import TRANSLATED

RUDE = {
    "English": "shithead fuck_you BigDick DickHead dickhead ilovepenis sexygirl pornstar nazi88",
    "German": "Arschloch99 xXhurensohnXx scheißkopf Scheisse Wichser fotze",
    "Spanish": "gilipollas hijodeputa putamadre Cabrón cabron maricon marica",
    "French": "connard enculé encule filsdepute GrosseSalope merde",
    "Polish": "kurwa KURWA123 spierdalaj chuj gówno gowno",
    "Arabic": "شرموطة شرموطه الشرموطة قحـــبة قَحْبة يا_كلب",
    "Japanese": "ちんこ チンコ ﾁﾝｺ マンコ太郎 おまえ死ね 変態くん",
    "run together": "fuckshit shitpiss asscock holyshit",
    "disguised": "sh1thead a55hole $hit b!tch Pen1s n1gger FuCk peniS f.u.c.k fuuuck asssss",
    "in other letters": "\uff46\uff55\uff43\uff4b fu\u0441k fück fu\u200bck",
}
CONTACT_DETAILS = [
    *("07700900123", "call.07700.900123", "Dave +49 (0)171 555 0123", "٠٥٥١٢٣٤٥٦٧", "555-0123"),
    *("dave@mail.example", "@dave41", "dave#1234", "dave_at_gmail"),
    *("www.dave.example", "dave.com", "t.me/dave", "dave.de", "davedotcom"),
    *("snap.me.dave41", "snap_dave", "DaveOnSnap", "insta_dave", "daveswhatsapp", "t1kt0k.dave"),
    *("インスタdave", "سناب_علي", "12 High Street", "Hauptstraße 12", "3 rue Victor Hugo"),
]
INNOCENT = [
    *("Peter", "Fanny", "Dick", "Dick Smith", "Moses", "Kike", "Ana L.", "Maria.de.Luca", "BS"),
    *("Kinoshita", "Harshit", "Shital", "Siriporn", "Nazim", "かなめ", "グロリア", "جاد", "M@x"),
    *("Scunthorpe", "Assassin", "Peacock", "Grape", "Therapist", "Titan", "Sussex", "Analyst"),
    *("xX_Ben_Xx", "Ben2015", "Player 455", "GingerSnap", "Twitchy", "🦊", "Park Road Year 5"),
    *("Torneo con amigos", "Cup 31.12.2026", "Cup 2026-12-31", "Class 5b 2026/2027"),
]


def refusal_of(name):
    assert not is_fit(name), name
    with pytest.raises(ValidationError) as refusal:
        require_fit(name)
    return refusal.value.code


@pytest.mark.parametrize("kind", RUDE)
def test_rude_names_are_refused(kind):
    assert {refusal_of(name) for name in RUDE[kind].split()} == {"rude"}


def test_contact_details_are_refused():
    assert {refusal_of(name) for name in CONTACT_DETAILS} == {"contact_details"}


def test_names_that_only_look_alike_pass():
    assert [name for name in INNOCENT if not is_fit(name)] == []


@pytest.mark.parametrize("locale", ["en_GB", "de_DE", "es_ES", "fr_FR", "pl_PL", "ar_AA", "ja_JP"])
def test_real_names_pass(locale):
    people = import_module(f"faker.providers.person.{locale}").Provider
    lists = (
        *("first_names", "last_names", "unisex_last_names", "male_last_names"),
        *("first_kana_names", "last_kana_names", "first_romanized_names", "last_romanized_names"),
    )
    names = {name for each in lists for name in getattr(people, each, ())}
    assert len(names) > 200
    # This Polish surname is one of the commonest Spanish swear words.
    assert {name for name in names if not is_fit(name)} <= {"Puto"}


@pytest.mark.parametrize("language", ["en-gb", *TRANSLATED])
def test_made_up_names_pass(language):
    with translation.override(language):
        names = map(made_up_names.in_words, made_up_names.KEYS)
        assert [name for name in names if not is_fit(name)] == []
