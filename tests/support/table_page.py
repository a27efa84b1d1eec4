"""The room page, as a player uses it."""

import json
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.support.visitor import start

# A small phone, with its browser's bars showing.
SHORT_PHONE = {"width": 320, "height": 454}
LANDSCAPE = {"width": 844, "height": 390}
SMALL_LANDSCAPE = {"width": 568, "height": 320}
TAKEABLE = "#source-fan:not(:has(.is-taken)) button"
OFFERABLE = "#offer[aria-disabled=false]"
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text().strip().rstrip(";")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_view(page, view):
    expect(page.locator("#room")).to_have_attribute("data-view", view)


def visit(page, code):
    page.goto(f"/r/{code}/")
    expect(page.locator("#room")).to_have_attribute("data-link", "live")
    return page


def become(page, visitor):
    url, cookies = visitor.url, visitor.http.cookies
    page.context.add_cookies([{"name": key, "value": cookies[key], "url": url} for key in cookies])


def sit(page, socket):
    """Open the table as the person behind `socket`, which stays open like a second tab."""
    become(page, socket.visitor)
    return visit(page, socket.code)


def seat_guests(site, names, **options):
    """Sockets for guests with these names, at a new table. The first is host."""
    guests = [site.visitor() for _ in names]
    code = guests[0].open_room(name=names[0], **options)
    for guest, name in zip(guests[1:], names[1:], strict=True):
        guest.join(code, name=name)
    return [guest.connect(code) for guest in guests]


def deal_two(site, *, least=3, **options):
    """A two-seat match with at least `least` cards in each hand, as (mover, source)."""
    sockets = seat_guests(site, ["Ana", "Ben"], **{"turn_seconds": 120, **options})
    while min(seat["cards"] for seat in start(sockets)["seats"]) < least:
        sockets[0].do("forfeit")
    state = sockets[0].state
    return sockets[state["turn"]], sockets[state["source"]]


def in_seat_order(*sockets):
    return sorted(sockets, key=lambda socket: socket.state["you"])


def actor(state):
    return state["source"] if state["step"] == "offer" else state["turn"]


def control(page, step):
    return page.locator(OFFERABLE) if step == "offer" else page.locator(TAKEABLE).last


def middle_of(target):
    expect(target).to_be_visible()
    box = target.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def tap(page, point, after=1, at=None):
    """A touch that is stamped `after` seconds later than the last, however fast the test runs."""
    page.tapped_at = at or (page.tapped_at or time.time()) + after
    for kind, points in (("touchStart", [point]), ("touchEnd", [])):
        event = {"type": kind, "touchPoints": points, "timestamp": page.tapped_at}
        page.devtools.send("Input.dispatchTouchEvent", event)


def by_click(page, step):
    control(page, step).click()


def by_touch(page, step):
    tap(page, middle_of(control(page, step)))


def by_keyboard(page, step):
    """The page must have put the focus in the right place by itself."""
    expect(page.locator(OFFERABLE if step == "offer" else TAKEABLE).first).to_be_focused()
    if step == "draw":
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")


def play_to_the_end(onlooker, play_step):
    """Calls `play_step(state)` once for each step of the match. Returns the last state."""
    state = onlooker.wait(lambda state: state["phase"] != "lobby")
    while state["phase"] == "playing":
        now = state["move"], state["step"]
        play_step(state)
        state = onlooker.wait(lambda each, now=now: (each["move"], each["step"]) != now)
    return state


def play_match(onlooker, pages, act=by_click, sockets=()):
    """Play to the end: by `pages`, keyed by seat, or else by `sockets`. Bots play themselves."""

    def play_step(state):
        seat = actor(state)
        if seat in pages:
            act(pages[seat], state["step"])
        elif not state["seats"][seat]["bot"]:
            sockets[seat].wait(lambda each: each["version"] >= state["version"])
            sockets[seat].move()

    state = play_to_the_end(onlooker, play_step)
    for page in pages.values():
        expect_view(page, "finished")
    return state


def layout_faults(page):
    page.evaluate(NEXT_FRAME)
    return page.evaluate(LAYOUT_FAULTS)


def listen(page, region="[aria-live]"):
    """Returns a function that gives all that the live region has said since this call."""
    page.evaluate(
        """(region) => {
        window.heard = [];
        new MutationObserver((changes) => {
            heard.push(...changes.flatMap((c) => [...c.addedNodes].map((n) => n.textContent)));
        }).observe(document.querySelector(region), {childList: true, subtree: true});
    }""",
        region,
    )
    return lambda: page.evaluate("heard")


def card_names(page, fan):
    return page.locator(f"{fan} svg").evaluate_all("(cards) => cards.map((c) => c.ariaLabel)")


class Wire:
    """Stands between a page and the real server, to do what a bad network does."""

    def __init__(self, page, alter=lambda frame: frame):
        self.alter, self.sent, self.received = alter, [], []
        # The type of frame that is listed as sent, but never reaches the server.
        self.withheld = None
        self._routes, self._dead = [], []
        page.route_web_socket("**/ws/**", self._connect)

    def go_dead(self):
        """Sockets now open stay open, but carry nothing more."""
        self._dead = list(self._routes)

    def close(self, code):
        self._routes[-1].close(code=code)

    def deliver(self, frame):
        self._routes[-1].send(json.dumps(frame))

    def _connect(self, route):
        self._routes.append(route)
        server = route.connect_to_server()

        def upstream(text):
            if route not in self._dead:
                self.sent.append(json.loads(text))
                if self.sent[-1]["type"] != self.withheld:
                    server.send(text)

        def downstream(text):
            self.received.append(json.loads(text))
            if route not in self._dead and (frame := self.alter(json.loads(text))):
                route.send(json.dumps(frame))

        route.on_message(upstream)
        server.on_message(downstream)
