"""What a release stored opens whole in every later one. Add samples; never edit one."""

import json
import re
from collections import defaultdict
from datetime import timedelta

import pytest

from games.engine.record import replay
from tests.support.contestants import Contest
from tests.support.samples import Sample
from tests.support.site import Site, oldmaid
from tests.support.visitor import play_out, start

pytestmark = [pytest.mark.cluster, pytest.mark.drill]
# Longer than a turn, and shorter than a pause.
DOWNTIME = timedelta(minutes=3)
NOT_COMPARED = {
    # These tell the time, or who is online.
    *("now", "version", "clock_started", "deadline", "exported_at", "last_seen_on"),
    *("host", "connected", "connections"),
    # Release 1.0.0 ranks equal ratings apart. `assert_ranked` checks today's ranks.
    "rank",
    # A duel's report: "name the tell" has gone, and an opponent's words are not stored.
    *("choices", "guess", "line"),
}


def as_far_as(today, then):
    """Today's answer, less NOT_COMPARED and the fields and badges that were added since."""
    if isinstance(today, dict) and isinstance(then, dict):
        if "badges" in today and "badges" in then:
            today = today | {"badges": [each for each in today["badges"] if known(each, then)]}
        kept = [name for name in then if name in today and name not in NOT_COMPARED]
        return {name: as_far_as(today[name], then[name]) for name in kept}
    if isinstance(today, list) and isinstance(then, list) and len(today) == len(then):
        return list(map(as_far_as, today, then))
    return today


def known(badge, then):
    return any(as_far_as(badge, earned) == earned for earned in then["badges"])


def assert_whole(today, shown):
    then = shown["answer"]
    assert as_far_as(today, then) == as_far_as(then, then), shown.get("path") or shown["room"]


def with_accounts_masked(sample, browsers, settings):
    """What the release showed, but that accounts now go by made-up names among strangers."""
    matches = json.loads(oldmaid("dumpdata", "games.match", **settings).stdout)
    public = {each["fields"]["public_id"] for each in matches if each["fields"]["among_strangers"]}
    made_up = {
        name: browsers[name].get("/accounts/data.json").json()["player"]["made_up_name"]
        for name, person in sample.about["people"].items()
        if "password" in person
    }

    def masked(value, among_strangers=False):
        if isinstance(value, dict):
            among_strangers |= value.get("public") is True or value.get("id") in public
            return {key: masked(each, among_strangers) for key, each in value.items()}
        if isinstance(value, list):
            return [masked(each, among_strangers) for each in value]
        return made_up.get(value, value) if among_strangers else value

    def masked_csv(text):
        rows = (line.split(",") for line in text.split("\r\n"))
        return "\r\n".join(",".join(masked(row, row[0] in public)) for row in rows)

    for shown in sample.shown:
        mask = masked_csv if isinstance(shown["answer"], str) else masked
        yield shown | {"answer": mask(shown["answer"])}


def sit_down_again(shown_then, browsers):
    """Every seat sees what it last saw. Returns the sockets of each room, the host's first."""
    tables = defaultdict(list)
    for shown in shown_then:
        if code := shown.get("room"):
            tables[code].append(socket := browsers[shown["to"]].connect(code))
            assert_whole(socket.state, shown)
    return list(tables.values())


def read_again(shown_then, browsers):
    for shown in shown_then:
        if path := shown.get("path"):
            reply = browsers[shown["to"]].get(path)
            assert reply.status_code == 200, path
            assert_whole(reply.text if path.endswith(".csv") else reply.json(), shown)
            if path.startswith(("/matches/", "/players/", "/leaderboard")):
                page = browsers[shown["to"]].get(path.replace(".json", "/"))
                assert page.status_code == 200, path


def play_on(sockets):
    """Finish the match under way, or else a new one. Its record must replay from its seed."""
    host = sockets[0]
    if host.state["phase"] != "playing":
        start(sockets)
    before = host.state
    if before["paused"]:
        host.do("resume")
    assert play_out(sockets)["matches"] == before["matches"] + 1
    record = host.visitor.get(f"/matches/{before['match']}.json").json()
    assert record["commitment"] == before["commitment"]
    assert list(replay(record))[-1].result.loser == host.state["result"]["loser"]


def play_to_a_champion(site, sample, browsers):
    """Each tournament that was under way."""
    for shown in sample.shown:
        tournament = re.fullmatch(r"/t/(\w+)\.json", shown.get("path", ""))
        if tournament and shown["answer"]["phase"] != "finished":
            with Contest(site, browsers[shown["to"]], tournament[1]) as contest:
                for each in sample.shown:
                    if "room" in each and each["answer"].get("directed"):
                        name = each["answer"]["seats"][each["answer"]["you"]]["name"]
                        contest.take_part(browsers[each["to"]], name)
                assert contest.finish()["champion"]


def assert_counted(browser, username):
    """Statistics that the release began have taken in the matches since."""
    matches = browser.get("/accounts/data.json").json()["matches"]
    lost = sum(match["result"]["loser"] == match["you"] for match in matches)
    profile = browser.get(f"/players/{username}.json").json()
    assert (profile["played"], profile["lost"]) == (len(matches), lost)


def assert_ranked(browser):
    entries = browser.get("/leaderboard.json").json()["entries"]
    assert entries
    for entry in entries:
        assert entry["rank"] == 1 + sum(each["rating"] > entry["rating"] for each in entries)


def sign_in_afresh(site, username, person):
    if link := person.get("unopened_link"):
        site.visitor().post(link)
    browser = site.visitor()
    login = person.get("email", username)
    browser.post("/accounts/login/", login=login, password=person["password"])
    assert browser.get("/accounts/data.json").json()["account"]["username"] == username


@pytest.mark.parametrize("sample", Sample.all(), ids=str)
def test_a_released_site_opens_whole_and_plays_on(sample, request, data_folder, tmp_path):
    postgres = request.getfixturevalue("postgres") if sample.on_postgres else None
    settings = sample.restore(data_folder(), postgres)
    settings |= {"OLDMAID_BOT_SECONDS": 0, "OLDMAID_RATE_LIMITS": "off"}
    people = sample.about["people"]
    with Site(program=sample.oldmaid_after(DOWNTIME, tmp_path), **settings) as site:
        browsers = {name: sample.browser_of(name, site) for name in people}
        shown_then = list(with_accounts_masked(sample, browsers, settings))
        tables = sit_down_again(shown_then, browsers)
        read_again(shown_then, browsers)
        assert_ranked(site.visitor())
        for sockets in tables:
            play_on(sockets)
        play_to_a_champion(site, sample, browsers)
        for name, person in people.items():
            if "password" in person:
                assert_counted(browsers[name], name)
                sign_in_afresh(site, name, person)
        # A new row fails if the ids start again from 1.
        site.visitor().sign_up("newcomer")
        assert "Traceback" not in site.output


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_each_sample_has_a_match_under_way_in_six_rule_sets(database):
    samples = Sample.all(database)
    assert samples
    for sample in samples:
        states = [shown["answer"] for shown in sample.shown if "room" in shown]
        assert len({state["rules"] for state in states if state["phase"] == "playing"}) >= 6
