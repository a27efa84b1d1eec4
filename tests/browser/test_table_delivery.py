"""What a cold visit to the table costs, and the policy that it runs under."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.table_page import TAKEABLE, deal_two, sit
from tests.support.traffic import Traffic

MOST_BYTES = 150_000


@pytest.mark.parametrize("way_in", ["/ladder/duel/", "/play/"])
def test_home_and_a_first_match_are_small_and_are_not_fetched_twice(site, new_page, way_in):
    # Arabic has the most bytes to a sentence.
    page = new_page(site, cold=True, locale="ar")
    traffic = Traffic(page)

    def play():
        page.goto("/", wait_until="networkidle")
        if way_in == "/play/":
            page.goto("/start/bots/", wait_until="networkidle")
        page.locator(f"[formaction='{way_in}'], [action='{way_in}'] .button--primary").click()
        page.wait_for_url("**/r/*/", wait_until="networkidle")
        expect(page.locator(".seat").first).to_be_visible()

    play()
    assert 10 < len(traffic.addresses) <= 30
    assert traffic.bytes <= MOST_BYTES
    assert len(traffic.addresses) == len(set(traffic.addresses))

    traffic.clear()
    play()
    assert traffic.addresses
    assert traffic.files == []


def test_a_first_visit_by_link_is_small_and_its_files_are_kept_for_good(site, new_page):
    mover, _ = deal_two(site)
    page, answers = new_page(site, cold=True), []
    page.on("response", lambda answer: answers.append(answer))
    traffic = Traffic(page)

    sit(page, mover)
    expect(page.locator(TAKEABLE).first).to_be_visible()
    page.wait_for_load_state("networkidle")

    assert len(answers) <= 20
    assert traffic.bytes <= MOST_BYTES
    assert {"js", "css", "svg"} <= {address.rsplit(".")[-1] for address in traffic.files}
    assert {answer.url.partition("#")[0] for answer in answers} == set(traffic.addresses)
    for answer in answers:
        if "/static/" in answer.url:
            assert re.search(r"\.[0-9a-f]{12}\.\w+(#.*)?$", answer.url)
        if answer.url.partition("#")[0] in traffic.files:
            assert "immutable" in answer.headers["cache-control"], answer.url


def test_the_page_needs_nothing_inline_and_holds_no_card(site):
    mover, _ = deal_two(site)

    reply = mover.visitor.get(f"/r/{mover.code}/")

    assert "unsafe" not in reply.headers["content-security-policy"]
    assert not re.search(r"<script(?![^>]* src=)|<style| style=| on\w+=", reply.text)
    assert not [card for card in mover.state["hand"] if re.search(rf"\b{card}\b", reply.text)]


def test_in_debug_a_table_plays_from_the_sources(own_site, new_page):
    site = own_site(OLDMAID_DEBUG="on")
    page = new_page(site, cold=True)
    traffic = Traffic(page)

    sit(page, deal_two(site)[0])

    expect(page.locator(TAKEABLE).first).to_be_visible()
    for source in ("js/table/felt/fan.js", "css/table/felt.css"):
        assert f"{site.url}/static/{source}" in traffic.files
