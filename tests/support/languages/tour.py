"""Looks at pages in one language, and notes what is wrong with them."""

from contextlib import suppress
from urllib.parse import unquote, urlsplit

from django.urls import Resolver404, resolve

from tests.accounts.support import link_in
from tests.support.browser import assert_accessible
from tests.support.languages import (
    TRANSLATED,
    assert_declared,
    broken_words,
    english_in,
    english_on,
    translatable_names,
)

_OVERFLOWING = """() => {
  const kinds = "html, .site-header, .button, .panel, .tabs, h1, h2, h3, dt";
  const boxes = document.querySelectorAll(kinds);
  const spills = (box) => box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1;
  const wraps = (box) => box.matches(".site-header") && box.clientHeight > 70;
  const faulty = [...boxes].filter((box) => spills(box) || wraps(box));
  return faulty.map((box) => `${box.className}: ${box.innerText.slice(0, 30)}`);
}"""
_UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true))"


class Tour:
    def __init__(self, page, language):
        self.page, self.language = page, language
        self.routes = set()
        self.escaped, self.overflowing, self.translatable = {}, {}, {}
        page.on("request", lambda request: self._note_route(request.url))

    def visit(self, path, status=200):
        assert self.page.goto(path).status == status
        self.look()

    def send(self, button="main form button", status=200, **fields):
        """Fill in these fields, press the first such button, and look at where it leads."""
        for name, value in fields.items():
            self.page.locator(f"[name={name}]:visible").fill(value)
        with self.page.expect_navigation() as navigation:
            self.page.locator(button).first.click()
        assert navigation.value.status == status
        self.look()

    def look(self):
        assert_declared(self.page, self.language)
        self.page.evaluate(_UNFOLD)
        self.read(self.page.url, *english_on(self.page, self.language))
        if names := translatable_names(self.page):
            self.translatable.setdefault(self.page.url, set()).update(names)
        if boxes := self.page.evaluate(_OVERFLOWING) + broken_words(self.page, self.language):
            self.overflowing.setdefault(self.page.url, set()).update(boxes)
        # Colours are the same in every language, so one of them is enough for the dark theme.
        if self.language == "de":
            assert_accessible(self.page)
        elif self.language in TRANSLATED:
            assert_accessible(self.page, themes=["light"])

    def fetch(self, path):
        self._note_route(path)
        return self.page.request.get(path, headers={"Accept-Language": self.language})

    def read(self, where, *texts):
        assert all(texts)
        if english := [text for text in texts if english_in(text, self.language)]:
            self.escaped.setdefault(where, set()).update(english)

    def open_letter(self, letter):
        """Returns its link."""
        plain, html = (letter.get_body(kind).get_content() for kind in ("plain", "html"))
        self.page.goto("about:blank")
        self.page.set_content(html)
        self.read(link_in(plain), letter["Subject"], plain, *english_on(self.page, self.language))
        return link_in(plain)

    def _note_route(self, url):
        with suppress(Resolver404):
            self.routes.add(resolve(unquote(urlsplit(url).path)).view_name)
