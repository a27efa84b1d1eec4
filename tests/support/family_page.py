"""A shared device's page and a child's, as they use it."""

import json
from collections import Counter

from playwright.sync_api import expect

from tests.support.table_page import OFFERABLE, TAKEABLE, card_names
from tests.support.waiting import eventually

CURTAIN = "#curtain[open]"
UNFOUND = "#hunt[open] .hunt__card:not(.is-found)"
RESULT = "[data-view=finished] #result"
# As in Chrome, the first call finds no voices, and starts to load them.
_VOICES = """(voices) => {
    Object.assign(window, {spoken: [], speakers: []});
    let asked = false;
    speechSynthesis.getVoices = () => (asked ? voices : ((asked = true), []));
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    speechSynthesis.speak = ({ text, voice }) => {
        speakers.push(voice ?? null);
        if (text) spoken.push(text);
    };
}"""
NEXT_TO_TAP = f"""(() => {{
    const top = document.querySelector("dialog[open]") ?? document;
    const isUp = (each) => top.contains(each) && each.getClientRects().length;
    const cheering = top.id === "hunt" && !top.querySelector("#hunt-pairs i");
    const wanted = {[CURTAIN, UNFOUND, TAKEABLE, OFFERABLE, RESULT]};
    return !cheering && wanted.find((each) => [...document.querySelectorAll(each)].some(isUp));
}})()"""


def listen_to_voice(page, local=("en-US",), remote=()):
    """Stands in for the voices that a machine with no speakers lacks, each named by its language.

    The page's `spoken` then has each line, and `speakers` each voice that was used.
    """
    voices = [{"lang": lang, "localService": False, "default": True} for lang in remote]
    voices += [{"lang": lang, "localService": True} for lang in local]
    page.add_init_script(f"({_VOICES})({json.dumps(voices)})")


def next_to_tap(page):
    """Waits until the page asks for something, and returns its selector."""
    return eventually(lambda: page.evaluate(NEXT_TO_TAP))


def lift_curtain(page):
    """Returns who it asked for."""
    name = page.locator("#curtain-title bdi").inner_text()
    page.click("#lift")
    expect(page.locator(CURTAIN).filter(has_text=name)).to_have_count(0)
    return name


def find_a_pair(page):
    """By the pictures alone."""
    (picture, count), *_ = Counter(card_names(page, UNFOUND)).most_common()
    assert count == 2
    for twin in (
        page.locator(UNFOUND).filter(has=page.get_by_label(picture, exact=True)).element_handles()
    ):
        twin.click()
