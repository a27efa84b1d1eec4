"""No template holds a word outside gettext. This reaches the branches that no walk does."""

import re

import pytest
from django.template.base import Lexer, TokenType

from tests.support.site import ROOT

TEMPLATES = ROOT / "templates"
_NOT_READ = re.compile(
    r"""
      {%\ (blocktranslate|comment)\b .*? {%\ end\1\ %}
    | {%\ translate\  .*? %}
    | {%\ block\ \w+_class\ %} .*? {%\ endblock\ %}
    | <(\w+) [^<>]* \ translate="no" .*? </\2>
    """,
    re.DOTALL | re.VERBOSE,
)
_MARKUP = re.compile(r"<[^>]*>|&\w+;")
_READ_OUT = re.compile(
    r"""
      \s (?:alt|aria-description|aria-label|aria-valuetext|placeholder|title) =" ([^"]*)
    | (?:description|title|alt|site_name)" \s+ content=" ([^"]*)
    """,
    re.VERBOSE,
)
_LITERAL = re.compile(r"""(_\()?(["'])(.*?)\2""")


def untranslated(source):
    tokens = Lexer(_NOT_READ.sub("", source)).tokenize()
    html = "".join(token.contents for token in tokens if token.token_type is TokenType.TEXT)
    texts = [*_MARKUP.split(html), *map("".join, _READ_OUT.findall(html))]
    # Of the strings that tags are given, only those for people have a capitalised word.
    literals = [
        text
        for token in tokens
        if token.token_type in (TokenType.BLOCK, TokenType.VAR)
        for marked, _, text in _LITERAL.findall(token.contents)
        if not marked and re.search(r"\b[A-Z][a-z]", text)
    ]
    return [text.strip() for text in (*texts, *literals) if re.search("[A-Za-z]", text)]


def sources():
    files = sorted(path for path in TEMPLATES.rglob("*") if path.is_file())
    return {str(path.relative_to(TEMPLATES)): path.read_text("utf-8") for path in files}


def test_every_word_is_marked_for_translation():
    found = {name: words for name, source in sources().items() if (words := untranslated(source))}
    assert found == {}


def test_no_plural_is_made_the_english_way():
    assert [name for name, source in sources().items() if "|pluralize" in source] == []


@pytest.mark.parametrize(
    "source",
    [
        "<p>Hello</p>",
        "{% if late %}Hello{% endif %}",
        '<img alt="Hello">',
        '<meta name="description" content="Hello">',
        '{{ greeting|default:"Hello" }}',
        '{% include "field.html" with label="Hello" help=_("Fine") %}',
        '<b translate="no">BCDFGH</b> Hello {% translate "Fine" %}',
    ],
)
def test_a_word_is_found_wherever_it_stands(source):
    assert untranslated(source) == ["Hello"]
