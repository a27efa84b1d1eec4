"""Renders the PNG files of static/icons/ with Chromium. Run `python -m tools.art.render`."""

import shutil
import sys

from playwright.sync_api import sync_playwright

from tools.art.build import ART, picture, read_parts

ICONS = ART.parent / "icons"
ICON_BOX = (0, 0, 100, 100)

# File name: the part in drawings/posters.svg, its box, and the width in pixels.
POSTERS = {
    "icon-192.png": ("poster-rounded", ICON_BOX, 192),
    "icon-512.png": ("poster-rounded", ICON_BOX, 512),
    "icon-maskable-512.png": ("poster-maskable", ICON_BOX, 512),
    "apple-touch-icon.png": ("poster-square", ICON_BOX, 180),
    "preview.png": ("poster-preview", (0, 0, 1200, 630), 1200),
}


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        sys.exit("Chromium is not on PATH. On Debian: sudo apt-get install chromium")
    parts = read_parts()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for name, (part, box, width) in POSTERS.items():
            style = f"body {{ margin: 0 }} body > svg {{ width: {width}px; height: auto }}"
            page.set_content(f"<style>{style}</style>{picture(part, box, parts)}")
            page.locator("body > svg").screenshot(path=ICONS / name, omit_background=True)


if __name__ == "__main__":
    main()
