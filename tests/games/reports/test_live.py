"""Reports from a running site's tables."""

import json
from concurrent.futures import ThreadPoolExecutor

from tests.games.reports.support import choices_in
from tests.support.table_page import seat_guests
from tests.support.visitor import play_out, start


def choices(socket):
    return choices_in(socket.visitor.get(f"/r/{socket.code}/report/"))


def send(socket, who):
    return socket.visitor.post("/reports/", who=who, reason="spoiling").status_code


def sent_by(socket):
    reports = socket.visitor.get("/accounts/data.json").json()["reports"]
    return [(each["name"], each["match"]) for each in reports]


def test_a_report_in_mid_match_names_the_match_and_tells_nobody(site):
    ana, rude = sockets = seat_guests(site, ["Ana", "Rude"])
    state = start(sockets)
    site.visitor().join(ana.code, name="Late")
    version = rude.wait(lambda state: state["waiting"])["version"]

    assert [send(ana, who) for who in choices(ana).values()] == [200, 200]

    assert sent_by(ana) == [("Rude", state["match"]), ("Late", None)]
    assert rude.settle() == []
    assert rude.state["version"] == version
    assert "report" not in json.dumps(rude.frames)


def test_whoever_played_the_latest_match_can_be_reported_after_leaving(site):
    ana, *others = sockets = seat_guests(site, ["Ana", "Ben", "Cy"])
    start(sockets)
    match = play_out(sockets)["match"]
    for other in others:
        other.do("leave")

    assert [send(ana, who) for who in choices(ana).values()] == [200, 200]
    assert sent_by(ana) == [("Ben", match), ("Cy", match)]


def test_a_form_that_comes_many_times_at_once_is_stored_once(site):
    ana, _ = seat_guests(site, ["Ana", "Rude"])
    who = choices(ana)["Rude"]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda _: send(ana, who), range(6))) == [200] * 6
    assert sent_by(ana) == [("Rude", None)]
