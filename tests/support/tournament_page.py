"""A tournament's pages, as its people use them."""

from playwright.sync_api import expect

from tests.support.table_page import TAKEABLE, actor, expect_view, play_to_the_end
from tests.support.waiting import eventually

PROJECTOR = {"width": 1920, "height": 1080}


def as_visitor(page, visitor, path):
    cookies = visitor.http.cookies
    page.context.add_cookies(
        [{"name": k, "value": cookies[k], "url": visitor.url} for k in cookies]
    )
    page.goto(path)
    return page


def expect_phase(page, phase):
    expect(page.locator("#tournament")).to_have_attribute("data-phase", phase)


def enter(page, code, name):
    """From the home page, by the code."""
    page.goto("/")
    page.fill("#code", code.lower())
    page.press("#code", "Enter")
    page.fill("#entering [name=name]", name)
    page.press("#entering [name=name]", "Enter")
    expect(page.locator("#your-name")).to_have_text(name)
    return page


def table_shown(page):
    """Waits until the page is at a table that has dealt. Returns its code."""
    expect(page.locator("#room:is([data-view=playing], [data-view=finished])")).to_be_visible()
    return page.url.split("/")[4]


def play_at_table(page, site, name):
    """The others at the table move by themselves."""
    onlooker = site.visitor().connect(table_shown(page))

    def play_step(state):
        if state["seats"][actor(state)]["name"] == name:
            page.locator(TAKEABLE).last.click()

    state = play_to_the_end(onlooker, play_step)
    if state["move"]:
        expect_view(page, "finished")
    return state


def made_up_contests(page):
    """For a wired page that is showing a tournament: shows its real state with changes."""
    real = eventually(lambda: page.wait_for_timeout(50) or page.wire.received)[-1]
    page.wire.alter = lambda frame: frame if frame["type"] == "pong" else None

    def show(**changes):
        page.wire.deliver(real | {"phase": "loading", "title": ""})
        expect_phase(page, "loading")
        page.wire.deliver(state := real | changes)
        expect_phase(page, state["phase"])

    return show, real


def crowd(count, name="{}"):
    """A state's fields for so many entrants, in mid-round."""
    people = [
        {"id": 10**6 + n, "name": name.format(n), "avatar": "avatar-fox", "offline": n == 1}
        | {"place": 1, "points": 12, "gained": 12 if n < 4 else None}
        | {"in_final": None, "losses": n % 2 if n in (4, 5) else None}
        for n in range(count)
    ]
    tables = [
        {
            "number": n + 1,
            "code": f"{n:06}",
            "status": ("over", "arriving", "playing")[min(n, 2)],
            "seats": [
                each | {"cards": seat if n > 1 else None, "lost": (n, seat) == (0, 3)}
                for seat, each in enumerate(people[4 * n : 4 * n + 4])
            ],
        }
        for n in range(count // 4)
    ]
    counts = {"entrants": count, "online": count - 1, "unfinished": len(tables) - 1}
    series = [each | {"points": 1234, "titles": 12, "tournaments": 40} for each in people]
    return {"series": series, "asking": 2, "standings": people, "tables": tables, **counts}


def phases_of(field, now):
    """The changes that make each thing that a page can show."""
    people = field["standings"]
    playing = field | {"phase": "rounds", "stage": 1, "playing": True}
    resting = playing | {"playing": False, "unfinished": 0, "next_at": now + 15_000}
    final = resting | {"phase": "final", "stage": 4, "tables": field["tables"][:1]}
    over = resting | {"phase": "finished", "next_at": None}
    decided = [each | {"in_final": "Τέλος " * 4, "gained": None} for each in people[:4]] + people[
        4:
    ]
    return [
        field | {"tables": [], "series": []},
        over | {"series": []},
        field | {"tables": [], "door_open": False},
        field | {"tables": [], "claims": people[:2]},
        playing,
        playing | {"paused": True, "stage": 3},
        playing | {"waiting": True},
        resting | {"waiting": True, "next_at": None},
        resting,
        resting | {"stage": 3, "finalists": people[:4]},
        final | {"finalists": people[:3]},
        over | {"called_off": True},
        over,
        over | {"champion": people[0], "finalists": people[:4], "standings": decided},
        over | {"champion": people[0], "finalists": people[:4], "series": []},
    ]
