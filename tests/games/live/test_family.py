"""Shared devices, claims and the big screen on the real server, and what becomes of their data."""

import pytest

from tests.support import usernames
from tests.support.table_page import seat_guests
from tests.support.visitor import PASSWORD, play_out, start
from tests.support.waiting import eventually


@pytest.fixture
def username():
    return usernames.unused()


def names(holder):
    return [seat["name"] for seat in holder["seats"]]


def download(visitor):
    return visitor.get("/accounts/data.json").json()


def played_with_mia(site):
    """The sockets of Ana, on whose device Mia has just lost a match, and of Ben."""
    ana, ben = seat_guests(site, ["Ana", "Ben"], rules="classic")
    ana.do("add_local", name=" Mia ")
    start([ana, ben])
    assert ana.do("look", seat=2)["you"] == 2
    ana.do("forfeit")
    return ana, ben


def test_a_bad_name_is_refused_with_the_reason(site):
    (host,) = site.table(1)
    for kind, name, why in [
        ("add_local", "", "at least one"),
        ("add_local", "x" * 25, "24 characters"),
        ("name_table", "x" * 41, "40 characters"),
    ]:
        host.send(kind, name=name)
        assert why in host.next("error")["message"]
    assert len(host.do("sync")["seats"]) == 1


def test_looking_turns_one_socket_and_tells_no_other(site):
    ana, ben = seat_guests(site, ["Ana", "Ben"])
    ana.do("add_local", name="Mia")
    version = start([ana, ben])["version"]
    other_tab = ana.visitor.connect(ana.code)
    ana.send("look", seat=2)
    assert ana.wait(lambda state: state["you"] == 2)["version"] == version
    assert other_tab.do("sync")["you"] == 0
    assert not set(ana.state["hand"]) & set(other_tab.state["hand"])


def test_a_local_is_named_in_the_record_the_replay_and_the_downloads(site):
    ana, ben = played_with_mia(site)
    match = ana.state["match"]
    assert names(ben.visitor.get(f"/matches/{match}.json").json()) == ["Ana", "Ben", "Mia"]
    for path in (f"/matches/{match}/", "/matches/", "/accounts/matches.csv"):
        assert "Mia" in ben.visitor.get(path).text
    (place,) = download(ana.visitor)["places"]
    assert [(each["role"], each["local"]) for each in place["seats"]] == [
        ("seated", None),
        ("seated", "Mia"),
    ]
    assert place["seats"][1]["losses"] == 1
    assert "Mia" not in str(download(ben.visitor)["places"])


def test_locals_follow_a_sign_in_and_go_with_a_deletion(site, username):
    site.visitor().sign_up(username)
    ana, ben = played_with_mia(site)
    match = ana.do("name_table", name="Ana’s table")["match"]
    ana.visitor.sign_in(username)
    assert ana.do("sync")["yours"] == [0, 2]
    assert names(ben.visitor.get(f"/matches/{match}.json").json()) == [username, "Ben", "Mia"]
    assert ben.do("sync")["title"] == "Ana’s table"

    assert ana.visitor.post("/accounts/delete/", password=PASSWORD).status_code == 302
    seen = str(ben.do("sync")) + str(download(ben.visitor))
    assert [word for word in ("Mia", "Ana", username) if word in seen] == []
    assert ben.state["score"]["recent"][0]["loser"] == "Former player"


def test_a_shared_devices_match_is_not_ranked_and_earns_no_badge(site, username):
    visitors = [site.visitor().sign_up(username + letter) for letter in "ab"]
    code = visitors[0].open_room()
    visitors[1].join(code)
    ana, ben = (visitor.connect(code) for visitor in visitors)

    def badges_after_a_match():
        start([ana, ben])
        play_out([ana, ben])
        path = f"/players/{username}b.json"
        return eventually(lambda: "counting" not in (it := ben.visitor.get(path).json()) and it)

    mia = ana.do("add_local", name="Mia")["seats"][2]
    verdict = ana.visitor.get(f"/leaderboard/rooms/{code}.json").json()
    assert (verdict["counts"], "share a device" in verdict["message"]) == (False, True)
    assert badges_after_a_match().items() >= {"played": 1, "badges": []}.items()
    ana.do("leave", id=mia["id"])
    assert badges_after_a_match()["badges"]


def test_a_claim_gives_the_seat_and_nothing_else_of_the_old_players(site):
    ana, ben = seat_guests(site, ["Ana", "Ben"])
    start([ana, ben])
    earlier = play_out([ana, ben])["match"]
    elsewhere = ben.visitor.open_room()
    seat = start([ana, ben])["seats"][1]
    laptop = site.visitor()
    laptop.post(f"/r/{ana.code}/claim/", seat=seat["id"])
    assert "is online" in laptop.get(f"/r/{ana.code}/").text
    ben.close()
    ana.wait(lambda state: not state["seats"][1]["connected"])

    laptop.post(f"/r/{ana.code}/claim/", seat=seat["id"])
    claimant = laptop.connect(ana.code)
    assert (claimant.state["you"], claimant.state["hand"]) == (None, [])
    ana.do("approve", id=claimant.state["claims"][0]["id"])
    state = claimant.wait(lambda state: state["you"] == 1)
    assert state["hand"] == ben.state["hand"]
    assert (state["seats"][1]["name"], state["seats"][1]["avatar"]) == ("Ben", seat["avatar"])
    assert ben.visitor.connect(ana.code).state["you"] is None

    latest = play_out([ana, claimant])["match"]
    assert [each["id"] for each in download(laptop)["matches"]] == [latest]
    assert [each["id"] for each in download(ben.visitor)["matches"]] == [earlier]
    assert elsewhere not in download(laptop)["tables"]


def test_one_who_queued_first_still_keeps_the_seats_name_and_a_repeat_is_no_fault(site):
    ana, ben = seat_guests(site, ["Ana", "Ben"])
    seat = start([ana, ben])["seats"][1]["id"]
    ben.close()
    ana.wait(lambda state: not state["seats"][1]["connected"])
    laptop = site.visitor()
    laptop.join(ana.code)
    laptop.post(f"/r/{ana.code}/claim/", seat=seat)
    state = ana.do("approve", id=laptop.connect(ana.code).state["claims"][0]["id"])
    assert (names(state), state["waiting"]) == (["Ana", "Ben"], [])
    laptop.post(f"/r/{ana.code}/claim/", seat=seat)
    assert "notice--warning" not in laptop.get(f"/r/{ana.code}/").text
    assert ana.do("sync")["version"] == state["version"]


def test_a_place_in_the_queue_follows_a_sign_in_and_goes_with_a_deletion(site, username):
    site.visitor().sign_up(username)
    host, _ = sockets = site.table(2)
    start(sockets)
    late = site.visitor()
    late.join(host.code, name="Cy")
    assert download(late)["places"][0]["seats"][0]["role"] == "waiting"
    late.sign_in(username)
    assert [each["name"] for each in host.do("sync")["waiting"]] == [username]
    late.post("/accounts/delete/", password=PASSWORD)
    assert host.do("sync")["waiting"] == []


def test_a_screens_socket_is_a_watcher_whoever_is_signed_in_there(site):
    host, _ = sockets = site.table(2)
    start(sockets)
    screen = host.visitor.connect(f"{host.code}/screen")
    assert (screen.state["you"], screen.state["yours"], screen.state["hand"]) == (None, [], [])
    assert screen.refused("forfeit") == screen.refused("look", seat=0) == "not_seated"
    host.close()
    assert screen.wait(lambda state: not state["seats"][0]["connected"])


def test_home_lists_a_table_by_its_name_with_who_is_there(site):
    ana, ben = seat_guests(site, ["Ana", "Ben"])
    ana.do("name_table", name="<b>Sundays")
    page = ana.visitor.get("/").text
    assert "&lt;b&gt;Sundays" in page
    assert 'Here now: <bdi translate="no">Ben</bdi>' in page
    ben.close()
    eventually(lambda: "Here now" not in ana.visitor.get("/").text)
