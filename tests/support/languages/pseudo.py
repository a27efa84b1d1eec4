"""A made-up language that is longer than English, runs right to left, and has no ASCII letter.

It is generated from the templates in locale/, so any ASCII word on a page has missed gettext.
"""

import re
from pathlib import Path
from string import ascii_letters

import polib

CODE = "ar-xb"
LOCALE = Path(__file__).resolve().parents[3] / "locale"
_ACCENTED = str.maketrans(ascii_letters, "áþçđéƒĝĥíĵķĺɱñóρǫŕšţúνŵχýžÅßÇÐÉƑĜĤÍĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ")
MARKUP = re.compile(r"(%\(\w+\)[\d.]*[a-z]|%[%sd]|\{\w*\}|<[^>]*>|&#?\w+;)")
# Arabic's six forms, so that a script or a template which assumes two goes wrong.
_PLURALS = (
    "nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : "
    "n%100>=11 ? 4 : 5;"
)


def translate(english):
    parts = MARKUP.split(english)
    parts[::2] = [re.sub(r"[A-Za-z]+", _word, part) for part in parts[::2]]
    return f"\N{RIGHT-TO-LEFT MARK}{''.join(parts)}\N{RIGHT-TO-LEFT MARK}"


def _word(found):
    longer = re.sub(r"[aeiou]", r"\g<0>\g<0>", found[0]).translate(_ACCENTED)
    return f"\N{RIGHT-TO-LEFT OVERRIDE}{longer}\N{POP DIRECTIONAL FORMATTING}"


def compile_into(folder):
    messages = Path(folder, "ar_XB/LC_MESSAGES")
    messages.mkdir(parents=True)
    for template in LOCALE.glob("*.pot"):
        catalogue = polib.pofile(template)
        catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": _PLURALS}
        for entry in catalogue:
            if entry.msgid_plural:
                forms = [entry.msgid if form == 1 else entry.msgid_plural for form in range(6)]
                entry.msgstr_plural = dict(enumerate(map(translate, forms)))
            else:
                entry.msgstr = translate(entry.msgid)
        catalogue.save_as_mofile(messages / f"{template.stem}.mo")


def site_settings():
    """The environment of a site that offers the language beside English."""
    return {"DJANGO_SETTINGS_MODULE": "tests.support.languages.settings"}
