import pytest
from django.http import HttpResponse
from django.template import Context, Template
from django.utils import translation

from core.middleware import NamesMiddleware
from core.wording import isolated, listed, marked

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


def test_a_page_keeps_each_name_from_a_browsers_translator(rf):
    def served(html, **options):
        return NamesMiddleware(lambda _: HttpResponse(html, **options))(
            rf.get("/")
        ).content.decode()

    rose, kept = marked("Rose"), '<bdi translate="no">Rose</bdi>'
    assert served(f"<p><bdi>Rose</bdi> or {rose}</p>") == f"<p>{kept} or {kept}</p>"
    assert served(f"<title>{rose}</title>") == f'<title translate="no">{rose}</title>'
    for unchanged in (f'<a title="{rose}">a</a>', "<title>Rules</title>", "<p>&lt;bdi&gt;</p>"):
        assert served(unchanged) == unchanged
    assert served('"<bdi>"', content_type="application/json") == '"<bdi>"'
