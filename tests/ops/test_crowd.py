"""Thirty visitors and four households do everything at once. CI runs it on both databases."""

import json
import os
from collections import Counter

import pytest

from games.table.stored import decode
from tests.support.crowd import Crowd
from tests.support.household import Household, identity_in
from tests.support.waiting import eventually

pytestmark = pytest.mark.drill
SEED = int(os.environ.get("OLDMAID_TEST_SEED") or 1)
# Signed out, and the room closed. Any other code from the server is a fault.
FAIR_CLOSES = {None, 4001, 4410}


def test_no_error_no_ghost_and_no_stuck_room(own_site):
    site = own_site(OLDMAID_TURN_SECONDS=1, OLDMAID_METRICS_TOKEN="a token")
    crowd = Crowd(site, size=30, seed=SEED)
    households = [Household(crowd, site, number, SEED) for number in range(4)]
    crowd.people += households
    crowd.run(steps=18)

    assert [(r.status_code, r.url.path) for r in crowd.replies if r.status_code >= 500] == []
    assert [each for each in crowd.frames("error") if each["code"] == "unavailable"] == []
    assert {tab.close_code for tab in crowd.sockets} <= FAIR_CLOSES
    done = Counter(
        reply.url.path for reply in crowd.replies if reply.headers.get("location") == "/"
    )
    deeds = ("signup", "login", "logout", "delete", "switch")
    assert all(done[f"/accounts/{deed}/"] for deed in deeds)
    assert_nobody_saw_anothers(crowd, households)
    assert site.metrics()["oldmaid_matches_finished_total"] >= 10

    eventually(lambda: site.metrics()["oldmaid_sockets"] == 0, what="every socket to be gone")
    names, tables = stored(site)
    assert any(table.people for table in tables.values())
    for table in tables.values():
        assert_no_ghost(table, names)
    running = {
        code: table.version
        for code, table in tables.items()
        if table.under_way and not (table.slow or table.play.clock.paused_at)
    }
    for code, version in running.items():
        watcher = site.visitor().connect(code)
        watcher.wait(lambda state, version=version: state["version"] > version)
    assert "Traceback" not in site.output
    assert " ERROR " not in site.output


def assert_nobody_saw_anothers(crowd, households):
    """A household checks its own downloads as it goes."""
    hands = [seen for each in households for seen in each.hands_seen()]
    assert hands
    assert [(own, seat) for own, seat in hands if not seat.startswith(own)] == []

    private = {person.identity for each in households for person in each.everyone}
    clumsy = [each.visitor for each in crowd.people if each not in households]
    downloads = crowd.replies + [each.get("/accounts/data.json") for each in clumsy]
    seen = {
        identity_in(reply.json())
        for reply in downloads
        if (reply.url.path, reply.status_code) == ("/accounts/data.json", 200)
    }
    assert seen
    assert not seen & private


def stored(site):
    """Each player's name and whether it is an account's too, and each open room's table."""
    dump = site.run("dumpdata", "accounts", "games.room")
    rows = {(row["model"], row["pk"]): row["fields"] for row in json.loads(dump.stdout)}
    names, tables = {}, {}
    for (model, pk), row in rows.items():
        if model == "accounts.player" and row["user"]:
            names[pk] = rows["accounts.user", row["user"]]["username"], False
        elif model == "accounts.player":
            names[pk] = row["name"], row["shares_username"]
        elif model == "games.room" and row["state"]:
            tables[pk] = decode(row["state"])
    return names, tables


def assert_no_ghost(table, names):
    own_seats = [seat for seat in table.people if not seat.keeper]
    people = [seat.player for seat in own_seats]
    assert len(people) == len(set(people))
    assert table.players <= names.keys()
    seated = [(seat.person.name, seat.person.namesake) for seat in own_seats]
    assert seated == [names[each] for each in people]
    assert not any(seat.sockets for seat in table.seats)
    assert table.host in table.people if people else table.host is None
