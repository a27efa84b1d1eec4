"""The ways from the home page to a table."""

import re

_STEPS = {
    "friends": ("With friends", "Start a table for friends"),
    "bots": ("Play with bots", "Play bots now"),
    "anyone": ("With anyone", "Find a table"),
}


def choose_company(page, company):
    """Go from home to the page that asks how to play. Returns the button that starts the table."""
    link, button = _STEPS[company]
    page.get_by_role("link", name=link).click()
    page.wait_for_url(f"**/start/{company}/*")
    return page.get_by_role("button", name=button)


def answer(page, choice):
    """Pick a kind of play or a deck, by the start of its label."""
    page.get_by_role("radio", name=re.compile(f"^{choice}")).check()
