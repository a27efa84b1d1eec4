"""Plays matches on a throwaway site, and photographs it for the README.

Run it from the checkout, with the test tools installed: python -m tools.screenshot [FILE]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, expect

from tests.support import browser
from tests.support.site import ROOT, Site
from tests.support.table_page import TAKEABLE, actor, seat_guests, sit
from tests.support.visitor import Socket

DEFAULT_FILE = ROOT / "docs" / "screenshot.png"
LAST_GOOD_MOVE = 5


def is_photogenic(state: dict[str, Any]) -> bool:
    """Our turn, with a card raised, a bonnet at the table and the Old Maid in our hand."""
    return bool(
        (state["step"], state["turn"]) == ("draw", state["you"])
        and state["move"] >= 2
        and state["raised"] is not None
        and state["maids"]
        and min(len(state["hand"]), state["seats"][state["source"]]["cards"]) >= 5
        and state["matches"]
    )


def play_until_photogenic(player: Socket, friend: Socket) -> None:
    while not is_photogenic(state := player.do("sync")):
        friend.do("sync")
        if state["phase"] != "playing":
            player.do("start", fill=True)
        elif not state["maids"] or state["move"] > LAST_GOOD_MOVE:
            quitter = friend if friend.state["hand"] else player
            quitter.send("forfeit")
            quitter.settle()
        else:
            (player if actor(state) == state["you"] else friend).move()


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
        player, friend = seat_guests(site, ["Merry Fox", "Sleepy Owl"], bluff="on")
        play_until_photogenic(player, friend)
        page = browser.new_page(chromium, site.url, viewport=browser.DESKTOP)
        photograph(sit(page, player), file)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT_FILE)
