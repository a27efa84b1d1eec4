import pytest
from django.template import Context, Template
from django.utils import translation

from core.wording import isolated, listed

FSI, PDI = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ([], ""),
        (["Ana"], "Ana"),
        (["Ana", "Ben"], "Ana and Ben"),
        (["Ana", "100%", "%(last)s", "Di"], "Ana, 100%, %(last)s and Di"),
    ],
)
def test_names_are_listed(names, words):
    assert listed(names) == words


def test_a_name_is_isolated_only_where_directions_can_mix():
    assert isolated("Zoë") == "Zoë"
    assert isolated("ليلى") == f"{FSI}ليلى{PDI}"
    with translation.override("ar"):
        assert isolated("Zoë") == f"{FSI}Zoë{PDI}"


def test_on_a_page_each_name_is_isolated_and_escaped():
    page = Template("{% load wording %}{{ names|name_series }}")
    shown = page.render(Context({"names": ["<b>", "Ben"]}))
    assert shown == "<bdi>&lt;b&gt;</bdi>, <bdi>Ben</bdi>"
