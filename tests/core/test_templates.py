"""The parts of templates that are rendered once. They must say what Django's loader would."""

import pytest
from django.conf import settings
from django.template import Context, Engine
from django.template.backends.django import get_installed_libraries
from django.test import RequestFactory
from django.utils import translation
from django.utils.safestring import mark_safe

from accounts.models import Player
from core.template_loader import ConstantNode

PAGE = """{% load art i18n static %}<p>{% translate "Rules" %} {% icon "menu" %}
<a href="{% url 'games:home' %}">{% static 'art/logo.svg' %}</a>{{ name }}
{% if name %}{% blocktranslate %}Ladder{% endblocktranslate %}{% else %}{% translate "You" %}
{% endif %}{% for each in name %}{% translate "History" %}{% icon each %}{% endfor %}
{% blocktranslate %}Duel {{ name }}{% endblocktranslate %}{% url 'games:profile' who %}
{% translate "Badges" as badges %}{{ badges }}{% translate name %}{% static "x"|add:name %}"""


def engine_of(folding=True, **templates):
    loaders = [("django.template.loaders.locmem.Loader", templates)]
    loaders = [("core.template_loader.Loader", loaders)] if folding else loaders
    return Engine(loaders=loaders, libraries=get_installed_libraries())


def test_a_folded_template_says_the_same_in_every_language_and_for_every_viewer():
    folded, plain = (engine_of(each, page=PAGE).get_template("page") for each in (True, False))
    for language, _ in settings.LANGUAGES:
        for values in ({"name": "<b>", "who": "ana"}, {"name": "", "who": "ben"}):
            with translation.override(language):
                assert folded.render(Context(values)) == plain.render(Context(values))


def test_constants_are_folded_inside_conditions_and_loops_too():
    page = engine_of(page=PAGE).get_template("page")
    assert isinstance(page.nodelist[0], ConstantNode)
    assert len(page.nodelist.get_nodes_by_type(ConstantNode)) == 4


def fragment(source):
    page = '{% load fragments %}{% fragment "part" value=value %}'
    page = engine_of(page=page, part="{% load i18n %}" + source).get_template("page")
    return lambda value, **others: page.render(Context({"value": value, **others}))


def test_a_fragment_sees_nothing_of_its_viewer():
    render = fragment("{{ value }}{{ request.path }}{{ csrf_token }}")
    assert render(1, request=RequestFactory().get("/mine"), csrf_token="secret") == "1"


def test_a_fragment_follows_its_values_and_the_language():
    render = fragment('{% translate "Rules" %} {{ value }}')
    assert [render(1), render(2), render(True)] == ["Rules 1", "Rules 2", "Rules True"]
    with translation.override("de"):
        assert render(1) == "Regeln 1"


def test_typed_text_is_escaped_though_the_same_was_once_safe():
    render = fragment("{{ value }}")
    assert [render(mark_safe("<b>")), render("<b>")] == ["<b>", "&lt;b&gt;"]


@pytest.mark.parametrize("value", [Player(pk=1), (1, Player(pk=1)), [1]])
def test_a_fragment_refuses_what_could_change(value):
    with pytest.raises(TypeError):
        fragment("{{ value }}")(value)
