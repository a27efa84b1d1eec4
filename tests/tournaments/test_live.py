"""Tournaments on the running site, as an outside client has them."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support import usernames
from tests.support.cluster import Cluster
from tests.support.contestants import Contest, points_in
from tests.support.visitor import PASSWORD, play_out
from tests.support.waiting import eventually
from tests.tournaments.hall import EIGHT, FIVE, FOUR
from tournaments import limits


def assert_sound(contest, *, rounds, tables, people):
    summary, records = contest.summary(), contest.records()
    played = [number for number in range(1, rounds + 1) for _ in range(tables)]
    assert [number for number, _ in records] == [*played, None, None, None]
    assert {each["name"]: each["points"] for each in summary["standings"]} == points_in(records)
    assert sum(points_in(records).values()) == 6 * rounds * people
    last = records[-1][1]
    assert summary["champion"] == last["seats"][1 - last["result"]["loser"]]["name"]


def by_hand(contest, site, names=FOUR):
    """Entrants who do only what the test does for them."""
    visitors = [site.visitor() for _ in names]
    for visitor, name in zip(visitors, names, strict=True):
        visitor.post(f"/t/{contest.code}/join/", name=name)
    return visitors


def sit_down(contest, visitors):
    """The sockets of those who have a table, once it has dealt."""
    codes = [each.get(f"/t/{contest.code}.json").json()["your_table"] for each in visitors]
    sockets = [each.connect(code) for each, code in zip(visitors, codes, strict=True) if code]
    for each in sockets:
        each.wait(lambda state: state["phase"] != "lobby")
    return sockets


@pytest.mark.drill
def test_a_bluff_tournament_whose_start_is_pressed_many_times_at_once(site):
    with Contest(site, rounds=2, bluff="on") as contest, ThreadPoolExecutor(4) as pool:
        people = contest.enter(*EIGHT[:7])
        list(pool.map(lambda _: people[0].visitor.post(f"/t/{contest.code}/join/"), range(4)))
        list(pool.map(contest.press, ["start"] * 4))
        contest.finish()
        assert_sound(contest, rounds=2, tables=2, people=7)


def test_of_several_who_want_one_name_at_once_one_gets_it(site):
    with Contest(site) as contest, ThreadPoolExecutor(4) as pool:
        visitors = [site.visitor() for _ in range(4)]
        replies = pool.map(lambda it: it.post(f"/t/{contest.code}/join/", name="Ana"), visitors)
        assert sorted(reply.status_code for reply in replies) == [302, 400, 400, 400]


def test_nobody_at_its_table_has_any_say(site):
    with Contest(site) as contest:
        visitors = by_hand(contest, site)
        contest.press("start")
        sockets = sit_down(contest, visitors)
        assert (sockets[0].state["directed"], sockets[0].state["host"]) == (True, None)
        contest.press("pause")
        for socket in sockets:
            refusals = [socket.refused(kind) for kind in ("resume", "pause", "hurry", "leave")]
            assert refusals == ["not_allowed", "not_host", "not_host", "not_allowed"]
        play_out(sockets)
        for kind in ("rematch", "start", "add_bot"):
            assert sockets[0].refused(kind) == "not_allowed"
        stranger = site.visitor()
        stranger.join(sockets[0].code)
        assert stranger.connect(sockets[0].code).state["you"] is None


def test_its_socket_follows_the_tables_and_holds_no_card(site):
    with Contest(site) as contest:
        visitors = by_hand(contest, site)
        page = visitors[0].connect(contest.code, of="t")
        projector = visitors[0].connect(f"{contest.code}/screen", of="t")
        contest.press("start")
        sockets = sit_down(contest, visitors)
        assert page.wait(lambda state: state["you"]["seated"])["you"]["name"] == "Ana"
        (table,) = projector.wait(lambda it: "playing" in str(it["tables"]))["tables"]
        counts = [seat["cards"] for seat in sockets[0].state["seats"]]
        assert ([seat["cards"] for seat in table["seats"]], projector.state["you"]) == (
            counts,
            None,
        )
        words = set(json.dumps(page.frames + projector.frames).split('"'))
        assert not words & {card for socket in sockets for card in socket.state["hand"]}
        play_out(sockets)
        assert page.wait(lambda state: state["next_at"])["you"]["needed_at"] is None


def test_its_json_takes_a_quick_path_with_the_same_middleware(site):
    def answer(method, code):
        reply = contest.organiser.http.request(method, f"/t/{code}.json")
        varying = ("date", "expires", "content-length", "set-cookie")
        return reply.status_code, {k: v for k, v in reply.headers.items() if k not in varying}

    with Contest(site) as contest:
        quick = [answer("GET", code) for code in (contest.code, "BCDFGH")]
        assert [status for status, _ in quick] == [200, 404]
        assert quick == [answer("HEAD", code) for code in (contest.code, "BCDFGH")]


@pytest.mark.parametrize("ending", ["sign-out", "new password", "sign-in"])
def test_its_socket_closes_when_its_session_ends(site, ending):
    with Contest(site) as contest:
        name = usernames.unused()
        elsewhere = site.visitor().sign_up(name)
        here = site.visitor() if ending == "sign-in" else site.visitor().sign_in(name)
        here.post(f"/t/{contest.code}/join/", name="Ana")
        page, projector = (here.connect(contest.code + it, of="t") for it in ("", "/screen"))
        desk = contest.organiser.connect(contest.code, of="t")
        if ending == "sign-out":
            here.post("/accounts/logout/")
        elif ending == "sign-in":
            here.sign_in(name)
        else:
            new = dict.fromkeys(("password1", "password2"), "a king in the hand")
            elsewhere.post("/accounts/password/change/", oldpassword=PASSWORD, **new)
        with pytest.raises(ConnectionClosed) as closed:
            page.next("error")
        assert closed.value.rcvd.code == 4001
        contest.press("door")
        for each in (projector, desk):
            each.wait(lambda state: not state["door_open"])


def test_a_socket_to_no_tournament_is_closed(site):
    with pytest.raises(ConnectionClosed) as closed:
        site.visitor().connect("BCDFGH", of="t")
    assert closed.value.rcvd.code == 4404


@pytest.mark.drill
def test_the_clock_plays_an_empty_table_once_the_organiser_says_to_go_on(own_site):
    site = own_site(OLDMAID_TURN_SECONDS=1)
    with Contest(site, rounds=1, rules="pictures") as contest:
        visitors = by_hand(contest, site)
        contest.press("start")
        for socket in sit_down(contest, visitors):
            socket.close()
        contest.until(lambda it: it["waiting"])
        contest.press("resume")
        summary = contest.until(lambda it: it["phase"] == "finished", timeout=280)
        assert summary["champion"] is None
        assert {draw["auto"] for draw in contest.records()[0][1]["draws"]} == {True}


@pytest.mark.drill
def test_it_survives_a_kill_in_every_phase(own_site):
    site = own_site()
    with Contest(site, rounds=2) as contest:
        people = contest.enter(*FIVE)

        def kill(willing):
            site.kill()
            for each in people:
                (each.willing.set if willing else each.willing.clear)()
            site.start()

        kill(willing=False)
        contest.press("start")
        kill(willing=False)
        table = people[0].visitor.get(f"/t/{contest.code}.json").json()["your_table"]
        if table:
            site.visitor().connect(table).wait(lambda state: state["phase"] != "lobby")
        kill(willing=True)
        contest.until(lambda it: len(it["matches"]) == 2)
        for matches in (4, 5, 6, 7):
            kill(willing=True)
            contest.hurry_until(lambda it, wanted=matches: len(it["matches"]) >= wanted)
        kill(willing=True)
        contest.until(lambda it: it["phase"] == "finished")
        kill(willing=True)
        assert_sound(contest, rounds=2, tables=2, people=5)
    assert "Traceback" not in site.output


@pytest.mark.cluster
@pytest.mark.drill
def test_two_workers_and_a_crash_between_the_last_draw_and_the_crowning(data_folder):
    with (
        Cluster(OLDMAID_DATA_DIR=data_folder()) as cluster,
        cluster.role("worker") as second,
        cluster.role("beat"),
    ):
        web = cluster.webs[0]
        with Contest(web, rounds=2) as contest:
            people = contest.enter(*EIGHT)
            contest.press("start")
            # The workers race for this break, with no help from the organiser.
            contest.until(lambda it: it["round"] == 2, timeout=90)
            contest.until(lambda it: len(it["matches"]) == 4)
            for stage, matches in ((2, 5), (3, 6)):
                contest.end_break(stage, lambda it, wanted=matches: len(it["matches"]) == wanted)
            for each in people:
                each.leave()
            asking = [partial(each.visitor.get, f"/t/{contest.code}.json") for each in people]
            contest.end_break(4, lambda _: any(ask().json()["your_table"] for ask in asking))
            sockets = sit_down(contest, [each.visitor for each in people])
            for worker in (cluster.worker, second):
                worker.kill()
            if sockets:
                play_out(sockets)
            web.kill()
            cluster.mend()
            contest.until(lambda it: it["champion"])
            assert_sound(contest, rounds=2, tables=2, people=8)
        assert not any("Traceback" in each.output for each in (*cluster.roles, second))


@pytest.mark.cluster
@pytest.mark.drill
def test_a_full_hall_that_enters_at_once_all_gets_in(data_folder):
    with (
        Cluster(webs=1, OLDMAID_DATA_DIR=data_folder()) as cluster,
        Contest(cluster.webs[0]) as contest,
    ):
        page, size = f"/t/{contest.code}/", limits.MOST_ENTRANTS
        visitors, together = [cluster.webs[0].visitor() for _ in range(size)], Barrier(size)

        def enter(number):
            visitor = visitors[number]
            together.wait()
            opened = visitor.get(page)
            together.wait()
            joined = visitor.post(f"{page}join/", name=f"Pupil {number}")
            return opened.status_code, joined.status_code, visitor.get(page).status_code

        with ThreadPoolExecutor(size) as pool:
            assert Counter(pool.map(enter, range(size))) == {(200, 302, 200): size}
        assert len(contest.summary()["standings"]) == size


def test_of_several_who_claim_one_entry_at_once_one_asks_and_is_approved_once(site):
    with Contest(site) as contest, ThreadPoolExecutor(4) as pool:
        by_hand(contest, site, ["Ana"])
        contest.press("call-off")
        contest.again()
        visitors = [site.visitor() for _ in range(4)]
        replies = pool.map(partial(contest.claim, name="Ana"), visitors)
        assert sorted(reply.status_code for reply in replies) == [302, 409, 409, 409]
        (claim,), approve = contest.asking(), f"/t/{contest.code}/approve/"
        replies = pool.map(lambda _: contest.organiser.post(approve, claim=claim), range(4))
        assert sorted(reply.status_code for reply in replies) == [302, 409, 409, 409]


@pytest.mark.drill
def test_a_claim_survives_a_kill_and_takes_the_hand_from_the_old_device(own_site):
    site = own_site()
    with Contest(site, turn_seconds=120) as contest:
        old, *others = by_hand(contest, site)
        contest.press("start")
        before = sit_down(contest, [old, *others])[0].state
        new = site.visitor()
        table = old.get(f"/t/{contest.code}.json").json()["your_table"]
        site.kill()
        site.start()
        eventually(lambda: contest.claim(new, "Ana").status_code == 302, timeout=60)
        site.kill()
        site.start()
        contest.press("approve", claim=contest.asking())
        site.kill()
        site.start()
        now, watching = (each.connect(table).state for each in (new, old))
        assert (now["you"], now["hand"]) == (before["you"], before["hand"])
        assert (watching["you"], bool(watching["hand"])) == (None, False)
    assert "Traceback" not in site.output
