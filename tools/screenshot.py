"""Plays a match against bots on a throwaway site, and photographs it for the README.

Run it from the checkout, with the test tools installed: python -m tools.screenshot [FILE]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect

from tests.support import browser
from tests.support.site import ROOT, Site
from tests.support.table_page import TAKEABLE, seat_guests, sit
from tests.support.visitor import Socket

DEFAULT_FILE = ROOT / "docs" / "screenshot.png"
SCREEN = {"width": 1280, "height": 800}


def play_to_a_good_moment(player: Socket) -> None:
    """Our turn, a few moves in, with a bonnet at the table, a card raised and her in our hand."""
    while True:
        state = player.state
        if state["phase"] != "playing":
            player.do("start", fill=True)
            continue
        if (
            (state["step"], state["turn"]) == ("draw", state["you"])
            and state["move"] >= 4
            and state["raised"] is not None
            and state["maids"]
            and min(len(state["hand"]), state["seats"][state["source"]]["cards"]) >= 5
            and any(seat["bonnet"] and seat["bot"] for seat in state["seats"])
        ):
            return
        player.move()
        player.wait(lambda each, seen=state["version"]: each["version"] > seen)


def photograph(page: Page, file: Path) -> None:
    expect(page.locator(TAKEABLE).first).to_be_visible()
    page.wait_for_load_state("networkidle")
    page.screenshot(path=file)


def main(file: Path) -> None:
    with (
        TemporaryDirectory() as data,
        Site(OLDMAID_DATA_DIR=data, OLDMAID_BOT_SECONDS=0, OLDMAID_RATE_LIMITS="off") as site,
        browser.chromium() as chromium,
    ):
        (player,) = seat_guests(site, ["Merry Fox"], bluff="on")
        play_to_a_good_moment(player)
        photograph(sit(browser.new_page(chromium, site.url, viewport=SCREEN), player), file)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT_FILE)
