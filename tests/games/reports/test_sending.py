"""Who can be reported, from where, and what the server keeps of it."""

import json
from base64 import urlsafe_b64decode
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts import players, tasks
from accounts.models import Player
from games import limits
from games.models import Report
from games.services import rooms
from games.table import seating
from leaderboard import editions
from tests.accounts.support import body, player_of, sign_in
from tests.games.reports.support import Gathering, choices, choices_in, report, send
from tests.leaderboard.boards import play
from tests.support.matches import account
from tests.tournaments.hall import FOUR

pytestmark = pytest.mark.django_db


def leave(table, name):
    table.change(name, lambda table, seat, _: seating.vacate(table, seat))


def download(browser):
    return json.loads(body(browser.get("/accounts/data.json")))


def test_a_guest_reports_a_guest_at_a_table(table):
    sent = table.report("Rude", by="Ana", reason="spoiling")
    assert (sent.player, sent.reporter) == (table.players["Rude"], table.players["Ana"])
    assert (sent.name, sent.whose, sent.reason) == ("Rude", "own", "spoiling")
    assert (sent.place, sent.room, sent.match) == ("table", table.code, None)
    assert sent.outcome == "waiting"


def test_bots_oneself_and_ones_own_locals_are_not_offered():
    table = Gathering("Ana", "Rude")
    table.change("Ana", lambda table, _, moment: seating.add_bot(table, None, moment))
    table.add_local("Ana", "Mia")
    assert list(table.choices(by="Ana")) == ["Rude"]


def test_a_form_from_another_browser_cannot_report_oneself(table):
    assert send(table.browsers["Rude"], table.choices(by="Ana")["Rude"]).status_code == 409
    assert not Report.objects.exists()


def test_a_local_is_answered_for_by_the_player_whose_device_it_is(table):
    table.add_local("Rude", "Ruder")
    sent = table.report("Ruder", by="Ana")
    assert (sent.player, sent.name, sent.whose) == (table.players["Rude"], "Ruder", "local")


def test_a_watcher_becomes_a_guest_only_by_sending_a_report(table, client):
    who = choices(client, table.page)["Rude"]
    assert send(client, who, "nonsense").status_code == 400
    assert player_of(client) is None
    assert send(client, who).status_code == 200
    assert Report.objects.get().reporter == player_of(client)


def test_a_public_table_unmasks_nobody():
    table = Gathering("Ana", "Realname", public="on")
    ana, stranger = table.browsers["Ana"], table.players["Realname"]
    page = ana.get(f"{table.page}report/")
    ((shown, sealed),) = choices_in(page).items()
    assert table.choices(by="Ana")[shown] != sealed

    sent = table.report(shown, by="Ana")

    assert shown.startswith(stranger.made_up_name)
    assert (sent.player, sent.name, sent.alias) == (stranger, "", stranger.alias)
    assert "Realname" not in page.text + str(download(ana))
    assert table.code.encode() not in urlsafe_b64decode(sealed)


def test_names_stay_text_and_namesakes_are_told_apart():
    table = Gathering("Ana", "<b>&", "<B>&")
    assert "<b>&" not in table.browsers["Ana"].get(f"{table.page}report/").text
    assert table.report("<B>& (2)", by="Ana").player == table.players["<B>&"]


def test_an_entrant_is_reported_under_the_name_that_they_typed(hall):
    contest = hall(*FOUR).start().seat_everyone()
    ben = player_of(contest.people["Ben"])
    players.rename(ben, "Realname")
    page = f"/r/{contest.table_of('Ben')}/"

    assert set(choices(contest.people["Ana"], page)) == {"Ben", "Cy", "Di"}
    sent = report(contest.people["Ana"], page, "Ben")
    assert (sent.player, sent.name, sent.whose) == (ben, "Ben", "entrant")


def test_a_profile_offers_it_to_everyone_but_its_owner(client):
    rude, page = account("Rude"), "/players/rude/"
    assert 'href="/players/Rude/report/"' in client.get(page).text
    sent = report(client, page, "Rude")
    assert (sent.player, sent.name, sent.place, sent.room) == (rude, "Rude", "profile", "")

    client.force_login(rude.user)
    assert "/report/" not in client.get(page).text
    assert "nobody else here to report" in client.get(f"{page}report/").text


def test_a_hidden_profile_is_as_unknown_here_as_anywhere(client):
    account("shy", private=True), account("out", banned=True)
    for name in ("shy", "out", "nobody"):
        assert client.get(f"/players/{name}/report/").status_code == 404


def test_the_leaderboard_offers_those_whom_it_lists(client):
    club = [account(name) for name in ("ana", "ben", "cy", "shy")]
    play(club, 10)
    Player.objects.filter(pk=club[3].pk).update(private=True)
    editions.refresh()
    client.force_login(club[0].user)

    assert "/leaderboard/report/?mode=blind" in client.get("/leaderboard/?mode=blind").text
    assert list(choices(client, "/leaderboard/")) == ["ben", "cy"]
    sent = report(client, "/leaderboard/", "cy", "cheating")
    assert (sent.player, sent.place) == (club[2], "leaderboard")
    assert choices_in(client.get("/leaderboard/report/?mode=bluff")) == {}
    assert client.get("/leaderboard/report/?mode=none").status_code == 400


def test_the_name_is_the_one_shown_though_its_player_has_changed_it_and_gone(table):
    who = table.choices(by="Ana")["Rude"]
    players.rename(table.players["Rude"], "Sweet")
    leave(table, "Rude")
    rooms.close(table.code)

    fields = {"who": who, "reason": "rude_name", "name": "Forged"}
    assert table.browsers["Ana"].post("/reports/", fields).status_code == 200
    assert Report.objects.values_list("player", "name").get() == (table.players["Rude"].pk, "Rude")


def test_a_player_deleted_meanwhile_is_not_reported(table):
    who = table.choices(by="Ana")["Rude"]
    players.delete(table.players["Rude"])
    reply = send(table.browsers["Ana"], who)
    assert (reply.status_code, Report.objects.count()) == (409, 0)
    assert "Go back and look again" in reply.text


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"who": ""}, "Choose who"),
        ({"who": "7"}, "out of date"),
        ({"who": "花\N{NULL}"}, "Null characters"),
        ({"who": "花子"}, "out of date"),
        ({"reason": ""}, "one of the reasons"),
        ({"reason": "He smells"}, "one of the reasons"),
    ],
    ids=ascii,
)
def test_a_bad_form_says_what_to_do(table, fields, advice):
    good = {"who": table.choices(by="Ana")["Rude"], "reason": "cheating", "page": table.page}
    reply = table.browsers["Ana"].post("/reports/", good | fields)
    assert (reply.status_code, Report.objects.count()) == (400, 0)
    assert advice in reply.text
    assert f'href="{table.page}">Back to the page' in reply.text


def test_the_way_back_never_leaves_the_site(client):
    assert 'href="/">Back to' in client.post("/reports/", {"page": "//elsewhere.invalid/"}).text


def test_a_form_lasts_an_hour(table):
    who = table.choices(by="Ana")["Rude"]
    for minutes, status in ((61, 400), (50, 200)):
        with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
            assert send(table.browsers["Ana"], who).status_code == status


def test_a_banned_player_cannot_report(table):
    who = table.choices(by="Rude")["Ana"]
    players.ban(table.players["Rude"])
    assert (send(table.browsers["Rude"], who).status_code, Report.objects.count()) == (403, 0)


def test_sending_it_again_adds_nothing_and_costs_nothing(table):
    for _ in range(limits.REPORTS_PER_PLAYER.most + 1):
        first = table.report("Rude", by="Ana")
    assert Report.objects.count() == 1
    assert table.report("Rude", by="Ana", reason="cheating") != first


@pytest.fixture
def one_moment():
    """So that no limit's window ends in the middle of a test."""
    with time_machine.travel(timezone.now(), tick=False):
        yield


@pytest.mark.drill
@pytest.mark.usefixtures("one_moment")
def test_one_who_keeps_reporting_is_stopped_and_their_classmates_are_not(table):
    offered, ana = table.choices(by="Ana"), table.browsers["Ana"]
    for who in offered.values():
        assert {send(ana, who, reason).status_code for reason in Report.Reason.values} == {200}
    account("ben")
    who = choices(ana, "/players/ben/")["ben"]

    for _ in range(limits.REPORTS_PER_ADDRESS.most):
        assert "Try again tomorrow" in send(ana, who).text
    assert send(table.browsers["Cy"], who).status_code == 200
    assert Report.objects.count() == limits.REPORTS_PER_PLAYER.most + 1


@pytest.mark.drill
@pytest.mark.usefixtures("one_moment")
def test_new_guests_are_stopped_by_their_network_but_a_class_of_forty_is_not(table):
    who, most = table.choices(by="Ana")["Rude"], limits.REPORTS_PER_ADDRESS.most
    assert most >= 2 * 40
    assert [send(Client(), who).status_code for _ in range(most + 1)] == [200] * most + [429]
    assert send(Client(), who, REMOTE_ADDR="203.0.113.9").status_code == 200


def test_only_so_many_can_wait(table):
    rude, most = table.players["Rude"], limits.WAITING_REPORTS.most
    Report.objects.bulk_create(Report(player=rude) for _ in range(most - 1))
    last = table.report("Rude", by="Ana")
    reply = send(table.browsers["Cy"], table.choices(by="Cy")["Rude"])
    assert (reply.status_code, Report.objects.count()) == (429, most)

    Report.objects.filter(pk=last.pk).update(outcome="dismissed")
    assert table.report("Rude", by="Cy") != last


def test_reports_follow_a_guest_into_an_account(table):
    ana, rude = account("ana"), account("ben")
    sent = table.report("Rude", by="Ana")
    report(table.browsers["Ana"], "/players/ana/", "ana")

    sign_in(table.browsers["Ana"], "ana"), sign_in(table.browsers["Rude"], "ben")

    kept = Report.objects.get()
    assert (kept, kept.reporter, kept.player, kept.name) == (sent, ana, rude, "Rude")


def test_a_report_outlives_its_sender_but_not_its_player(table):
    table.report("Rude", by="Ana")
    players.delete(table.players["Ana"])
    assert Report.objects.get().reporter is None
    players.delete(table.players["Rude"])
    assert not Report.objects.exists()


def test_only_its_sender_finds_it_in_their_download(table):
    table.report("Rude", by="Ana")
    (sent,) = download(table.browsers["Ana"])["reports"]
    assert sent == {
        "sent_at": sent["sent_at"],
        "name": "Rude",
        "reason": "rude_name",
        "place": "table",
        "table": table.code,
        "match": None,
    }
    assert download(table.browsers["Rude"])["reports"] == []


def test_reports_are_cleared_out_after_ninety_days(table):
    old, kept = (table.report("Rude", by=name) for name in ("Ana", "Cy"))
    for each, days in ((old, 91), (kept, 89)):
        Report.objects.filter(pk=each.pk).update(sent_at=timezone.now() - timedelta(days=days))
    tasks.clear_out()
    assert list(Report.objects.all()) == [kept]
