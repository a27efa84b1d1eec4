"""What a visit costs on a poor phone connection. benchmarks/README.md has the method."""

import sys
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks.peer.arguments import OWN_OLDMAID, count, executable
from benchmarks.peer.contenders import OldMaid
from benchmarks.peer.processes import LOOPBACK, free_port
from tests.support.browser import chromium, new_page
from tests.support.table_page import deal_two, sit
from tests.support.traffic import Traffic
from tests.support.visitor import Visitor

POOR_CONNECTION = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
LANGUAGES = ("en-GB", "de", "es", "fr", "pl", "ar", "ja")
# A card has no size until its picture has arrived too.
TIME_THE_HAND = """(function look() {
  const cards = [...document.querySelectorAll("#hand use, #own-fan use")];
  if (cards.some((card) => card.getBBox().width)) window.handShownAt = performance.now();
  else requestAnimationFrame(look);
})()"""
LINK_SECONDS = "A table's link until the hand shows, s"
LINK_REQUESTS = "Requests for it"
DUEL_REQUESTS = "Home, then a first duel, in the heaviest language: requests"
DUEL_KILOBYTES = "The same, KB"
FILES_AGAIN = "Files asked for again on a return visit"
LIMITS = {LINK_REQUESTS: 20, DUEL_REQUESTS: 30, DUEL_KILOBYTES: 150, FILES_AGAIN: 0}
MOST_OF_THE_RELEASES_WAIT = 0.5


@dataclass
class Build:
    browser: Browser
    url: str

    def follow_a_link(self) -> dict[str, float]:
        with ExitStack() as stack:
            site = SimpleNamespace(visitor=lambda: stack.enter_context(Visitor(self.url)))
            mover, _ = deal_two(site)
            page, traffic = stack.enter_context(self._new_browser())
            page.devtools.send("Network.emulateNetworkConditions", POOR_CONNECTION)  # type: ignore[attr-defined]
            sit(page, mover)
            seconds = _wait_for_the_hand(page)
            return {LINK_SECONDS: seconds, LINK_REQUESTS: len(traffic.addresses)}

    def duel(self, language: str) -> dict[str, float]:
        with self._new_browser(locale=language) as (page, traffic):
            _go_from_home_to_a_duel(page)
            requests, kilobytes = len(traffic.addresses), traffic.bytes / 1000
            traffic.clear()
            _go_from_home_to_a_duel(page)
            again = len(traffic.files)
        return {DUEL_REQUESTS: requests, DUEL_KILOBYTES: kilobytes, FILES_AGAIN: again}

    @contextmanager
    def _new_browser(self, **options: Any) -> Iterator[tuple[Page, Any]]:
        page = new_page(self.browser, self.url, **options)
        with closing(page.context):
            page.add_init_script(TIME_THE_HAND)
            yield page, Traffic(page)


def _go_from_home_to_a_duel(page: Page) -> None:
    page.goto("/", wait_until="networkidle")
    page.locator("[formaction='/ladder/duel/']").click()
    page.wait_for_url("**/r/*/")
    _wait_for_the_hand(page)


def _wait_for_the_hand(page: Page) -> float:
    """Seconds from the start of the page. What the page asks for afterwards is waited for too."""
    page.wait_for_function("() => window.handShownAt")
    seconds = float(page.evaluate("handShownAt")) / 1000
    page.wait_for_timeout(1000)
    page.wait_for_load_state("networkidle")
    return seconds


def measure(programs: list[Path], rounds: int) -> list[dict[str, float]]:
    with ExitStack() as stack:
        browser = stack.enter_context(chromium())
        builds = []
        for program in programs:
            OldMaid(program, settings={}).start(stack, port := free_port(), on_postgres=False)
            builds.append(Build(browser, f"http://{LOOPBACK}:{port}"))
        links: dict[str, list[dict[str, float]]] = defaultdict(list)
        # By turns, so that whatever else the machine is doing falls on both alike.
        for build in builds * rounds:
            links[build.url].append(build.follow_a_link())
        return [
            _combined(median, links[build.url]) | _combined(max, list(map(build.duel, LANGUAGES)))
            for build in builds
        ]


def _combined(combine: Any, runs: list[dict[str, float]]) -> dict[str, float]:
    return {name: combine(run[name] for run in runs) for name in runs[0]}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.visits", description=__doc__)
    parser.add_argument("--against", type=executable, required=True, help="Release 1.0.0's.")
    parser.add_argument("--rounds", type=count, default=7)
    options = parser.parse_args()
    ours, theirs = measure([OWN_OLDMAID, options.against], options.rounds)
    limits = LIMITS | {LINK_SECONDS: MOST_OF_THE_RELEASES_WAIT * theirs[LINK_SECONDS]}
    print("| What | This site | The other | At most |\n|---|---|---|---|")
    for name in ours:
        print(f"| {name} | {ours[name]:.3g} | {theirs[name]:.3g} | {limits[name]:.3g} |")
    sys.exit(any(ours[name] > limits[name] for name in ours))


if __name__ == "__main__":
    main()
