"""How long does a player wait for bots, from one of their moves until they can make the next?

    python -m benchmarks.pace [--waits 20] [--browser]

The site runs with its default pace. With --browser, Chromium plays on a phone's screen with motion
on, and also counts the bots' draws that were shown in flight. Exits 1 if a wait is over 2.5 s.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.serving import serving
from tests.support.browser import chromium, new_page
from tests.support.table_page import sit
from tests.support.visitor import Visitor

LONGEST_WAIT_SECONDS = 2.5
# Standard draws from the next seat and classic from the previous, which orders the offers anew.
TABLES = (
    (2, "standard", True),
    (4, "standard", False),
    (4, "standard", True),
    (4, "classic", True),
    (8, "classic", False),
)
PLAY_IN_PAGE = (Path(__file__).parent / "pace.js").read_text().strip().rstrip(";")


def over_socket(socket: Any, wanted: int) -> list[float]:
    waits: list[float] = []
    while len(waits) < wanted:
        socket.do("start")
        waits += _waits_in_match(socket)
    return waits


def _waits_in_match(socket: Any) -> Iterator[float]:
    state = socket.wait(_waits_for_no_bot)
    while state["phase"] == "playing" and state["hand"]:
        version, moved_at = state["version"], time.monotonic()
        socket.move()
        first = socket.wait(lambda each, version=version: each["version"] > version)
        state = socket.wait(_waits_for_no_bot)
        if state is not first and state["phase"] == "playing" and state["hand"]:
            yield time.monotonic() - moved_at
    socket.send("skip")
    socket.settle()


def _waits_for_no_bot(state: dict[str, Any]) -> bool:
    actor = state["source"] if state["step"] == "offer" else state["turn"]
    return bool(state["phase"] != "playing" or not state["hand"] or actor == state["you"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--waits", type=int, default=20, help="at least, for each table")
    parser.add_argument("--browser", action="store_true")
    arguments = parser.parse_args()
    longest = 0.0
    with ExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory())
        site = stack.enter_context(serving(OLDMAID_DATA_DIR=data))
        browser = stack.enter_context(chromium()) if arguments.browser else None
        for seats, rules, bluff in TABLES:
            visitor = stack.enter_context(Visitor(site.url))
            socket = visitor.connect(visitor.open_room(rules=rules, bluff="on" if bluff else ""))
            for _ in range(seats - 1):
                socket.do("add_bot")
            if browser:
                page = sit(new_page(browser, site.url, reduced_motion="no-preference"), socket)
                seen = page.evaluate(PLAY_IN_PAGE, arguments.waits)
                page.close()
                waits, note = seen["waits"], f"; {seen['flown']} of {seen['draws']} draws flew"
            else:
                waits, note = over_socket(socket, arguments.waits), ""
            longest = max(longest, *waits)
            print(
                f"{seats} seats, {rules}, {'bluff' if bluff else 'blind'}: {len(waits)} waits,"
                f" median {median(waits):.2f} s, longest {max(waits):.2f} s{note}",
                flush=True,
            )
    sys.exit(longest > LONGEST_WAIT_SECONDS)


if __name__ == "__main__":
    main()
