"""A duel's table, as a player uses it."""

from playwright.sync_api import expect

from tests.support.table_page import OFFERABLE, TAKEABLE

CARDS = f"#room[data-view=playing] {TAKEABLE}"
STAGE_CARDS = "#showdown-fan button"
OFFER = f"#room[data-view=playing] .arranging:not([hidden]) {OFFERABLE}"
RESULT = "#room[data-view=finished][data-duel=result]"
_SIGNS = {"draw": CARDS, "offer": OFFER, "over": RESULT}
# For any browser: the player's next step, "over", or nothing while they must wait.
WANTED = f"Object.entries({_SIGNS}).find(([, sign]) => document.querySelector(sign))?.[0]"


def code_of(page):
    page.wait_for_url("**/r/*/")
    return page.url.split("/")[-2]


def wanted(page):
    """Waits for the player's next "draw" or "offer", or for the match to be "over"."""
    return page.wait_for_function(f"() => {WANTED}").json_value()


def take_any(page, step):
    if step == "offer":
        return page.click(OFFER)
    page.locator(CARDS).first.click()
    return page.click("#take")


def play_a_match(page, act=take_any):
    while (step := wanted(page)) != "over":
        act(page, step)


def play_unseen(site, code, results):
    """No way of playing is sure to win, so these matches are played behind the page's back."""
    script = f"from tests.ladder.duelling import play; play({code!r}, {results!r})"
    done = site.run("shell", "-c", script)
    assert done.returncode == 0, done.stderr


def fix_results(page, site, results):
    code = code_of(page)
    page.goto("about:blank")
    play_unseen(site, code, results)
    page.goto(f"/r/{code}/")
    expect(page.locator(RESULT)).to_be_visible()
    expect(page.locator("#speech")).not_to_be_empty()
