"""A duel's table, as a player uses it."""

from playwright.sync_api import expect

from tests.support.table_page import OFFERABLE, TAKEABLE, by_click

_WAITING = f"#room[data-view=playing] :is({TAKEABLE}, {OFFERABLE}):visible"
_OVER = "#room[data-view=finished]"


def code_of(page):
    page.wait_for_url("**/r/*/")
    return page.url.split("/")[-2]


def players_turns(onlooker):
    """Each state in which the match waits for its player."""
    state = onlooker.state
    while state["phase"] == "playing":
        if state["deadline"] is None:
            yield state
        now = state["move"], state["step"]
        state = onlooker.wait(lambda each, now=now: (each["move"], each["step"]) != now)


def play_a_match(page, site, act=by_click, look=lambda: None):
    """Calls `look` before each of the player's moves."""
    for state in players_turns(site.visitor().connect(code_of(page))):
        expect(page.locator(_WAITING).first).to_be_visible()
        look()
        act(page, state["step"])
    expect(page.locator(_OVER)).to_be_visible()


def fix_results(page, site, results):
    """No way of playing is sure to win, so these matches are played behind the page's back."""
    code = code_of(page)
    page.goto("about:blank")
    script = f"from tests.ladder.duelling import play; play({code!r}, {results!r})"
    done = site.run("shell", "-c", script)
    assert done.returncode == 0, done.stderr
    page.goto(f"/r/{code}/")
    expect(page.locator(_OVER)).to_be_visible()
    expect(page.locator("#speech")).not_to_be_empty()
