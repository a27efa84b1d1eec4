"""Plays matches on a throwaway site, and photographs three phone screens for the README.

Run it from the checkout, with the test tools installed: python -m tools.screenshot [FILE]
"""

import sys
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, expect

from tests.support import browser
from tests.support.duel_page import CARDS, wanted
from tests.support.site import ROOT, Site
from tests.support.table_page import TAKEABLE, actor, middle_of, seat_guests, sit, tap
from tests.support.visitor import Socket

DEFAULT_FILE = ROOT / "docs" / "screenshot.png"
LAST_GOOD_MOVE = 5
PLAYER = "Merry Fox"
SCREEN = {"width": 390, "height": 800}
SHEET_STYLE = """
body { display: inline-flex; align-items: start; gap: 20px; margin: 0 }
img { width: 300px; border-radius: 20px }
"""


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


def photograph(page: Page) -> bytes:
    page.wait_for_load_state("networkidle")
    return page.screenshot()


def home(page: Page) -> bytes:
    page.goto("/")
    page.get_by_label("Your name").fill(PLAYER)
    page.get_by_label("Your name").blur()
    return photograph(page)


def a_telling_face(new_phone: Callable[[], Page]) -> bytes:
    """New guests duel Pip, until one happens to point at the Old Maid."""
    while True:
        page = new_phone()
        page.goto("/")
        page.get_by_label("Your name").fill(PLAYER)
        page.get_by_role("button", name="Duel Pip").click()
        wanted(page)
        tap(page, middle_of(page.locator(CARDS).nth(2)))
        if page.locator("#rivals [data-look]").get_attribute("data-look") != "calm":
            return photograph(page)
        browser.close(page)


def a_bluff_table(page: Page, site: Site) -> bytes:
    player, friend = seat_guests(site, [PLAYER, "Sleepy Owl"], bluff="on")
    play_until_photogenic(player, friend)
    expect(sit(page, player).locator(TAKEABLE).first).to_be_visible()
    return photograph(page)


def side_by_side(page: Page, screens: list[bytes], file: Path) -> None:
    images = (f'<img src="data:image/png;base64,{b64encode(each).decode()}">' for each in screens)
    page.set_content(f"<!doctype html><style>{SHEET_STYLE}</style>{''.join(images)}")
    page.locator("body").screenshot(path=file, omit_background=True)


def main(file: Path) -> None:
    with (
        TemporaryDirectory() as data,
        Site(OLDMAID_DATA_DIR=data, OLDMAID_BOT_SECONDS=0, OLDMAID_RATE_LIMITS="off") as site,
        browser.chromium() as chromium,
    ):
        phone = partial(browser.new_page, chromium, site.url, viewport=SCREEN, has_touch=True)
        screens = [home(phone()), a_telling_face(phone), a_bluff_table(phone(), site)]
        side_by_side(chromium.new_page(), screens, file)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT_FILE)
