"""What a cold visit to the table costs, and the policy that it runs under."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.home_page import choose_company
from tests.support.table_page import TAKEABLE, deal_two, sit

BUDGET_BYTES = 150_000


def weight_of(requests):
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{len(requests)} requests, {total} bytes")
    return total


@pytest.mark.parametrize("way_in", ["Duel Pip", "Play bots now"])
def test_a_first_visit_from_home_to_a_dealt_table_is_small(site, new_page, way_in):
    page, finished = new_page(site, cold=True), []
    page.on("requestfinished", lambda request: finished.append(request))

    page.goto(site.url, wait_until="networkidle")
    if way_in == "Play bots now":
        choose_company(page, "bots")
        page.wait_for_load_state("networkidle")
    page.get_by_role("button", name=way_in).click()
    page.wait_for_url("**/r/*/", wait_until="networkidle")
    expect(page.locator(".seat").first).to_be_visible()

    assert weight_of(finished) <= BUDGET_BYTES
    downloads = [request.url for request in finished if request.sizes()["responseBodySize"] > 0]
    assert len(downloads) == len(set(downloads))


def test_a_cold_visit_is_small_and_its_static_files_are_hashed_and_cached(site, new_page):
    mover, _ = deal_two(site)
    page, finished = new_page(site, cold=True), []
    page.on("requestfinished", lambda request: finished.append(request))

    sit(page, mover)
    expect(page.locator(TAKEABLE).first).to_be_visible()
    page.wait_for_load_state("networkidle")

    downloaded = {request.url for request in finished if request.sizes()["responseBodySize"] > 0}
    assert downloaded == {request.url for request in finished}
    assert weight_of(finished) <= BUDGET_BYTES
    static = [request for request in finished if "/static/" in request.url]
    assert {"js", "css", "svg"} <= {request.url.split("#")[0].rsplit(".")[-1] for request in static}
    for request in static:
        assert re.search(r"\.[0-9a-f]{12}\.\w+(#.*)?$", request.url)
        assert "immutable" in request.response().headers["cache-control"]


def test_the_page_needs_nothing_inline_and_holds_no_card(site):
    mover, _ = deal_two(site)

    reply = mover.visitor.get(f"/r/{mover.code}/")

    assert "unsafe" not in reply.headers["content-security-policy"]
    assert not re.search(r"<script(?![^>]* src=)|<style| style=| on\w+=", reply.text)
    assert not [card for card in mover.state["hand"] if re.search(rf"\b{card}\b", reply.text)]
