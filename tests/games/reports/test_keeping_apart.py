"""After a report, the two share no table among strangers."""

import pytest
from django.test import Client

from accounts import players
from games.models import Avoidance, Report
from games.services import avoidance, store
from games.table import parting
from tests.accounts.support import open_room, player_of, sign_in
from tests.games.reports.support import Gathering
from tests.games.table.sitting import Sitting
from tests.support.matches import account, guest
from tests.support.migrations import as_of

pytestmark = pytest.mark.django_db


def seated_at(page):
    return {seat.player for seat in store.load(page.split("/")[2]).table.people}


@pytest.fixture(params=["the reporter waits", "the reported waits"])
def pair(request, table):
    """Two browsers, of which one has reported the other."""
    table.report("Rude", by="Ana")
    browsers = table.browsers["Ana"], table.browsers["Rude"]
    return browsers if request.param == "the reporter waits" else browsers[::-1]


def test_finding_a_table_seats_them_apart_and_anyone_else_together(pair):
    first, second = (each.post("/find/").url for each in pair)
    assert first != second
    assert Client().post("/find/").url == first


@pytest.mark.parametrize("form", [{}, {"listed": "on"}])
def test_a_link_or_a_stale_list_gives_no_seat_and_no_reason(pair, form):
    waiter, comer = pair
    page = waiter.post("/find/").url
    assert 'data-code="no_seat"' in comer.get(page).text
    assert "That table has no seat for you" in comer.post(f"{page}join/", form, follow=True).text
    assert seated_at(page) == {player_of(waiter).pk}


def test_neither_is_shown_the_others_table(site):
    (host,) = site.table(1, public="on")
    reporter, passer_by = site.visitor(), site.visitor()
    who = reporter.get(f"/r/{host.code}/report/").text.split('name="who" value="')[1].split('"')[0]
    reporter.post("/reports/", who=who, reason="spoiling")
    assert [host.code in each.get("/").text for each in (reporter, passer_by)] == [False, True]
    host.do("leave")


def test_a_private_table_is_their_own_business(pair, table):
    assert len(seated_at(table.page)) == 3
    page = f"/r/{open_room(pair[0])}/"
    pair[1].post(f"{page}join/")
    assert len(seated_at(page)) == 2


@pytest.mark.parametrize(
    ("reporter", "reported", "goes"),
    [("Ben", "Host", "Ben"), ("Ben", "Cy", "Ben"), ("Host", "Ben", "Ben")],
)
def test_at_one_table_the_reporter_leaves_unless_they_host_it(reporter, reported, goes):
    table = Gathering("Host", "Ben", "Cy", public="on")
    for name, alias in zip(table.players, ("bold-bear", "snug-owl", "jolly-fox"), strict=True):
        players.change(table.players[name], alias=alias)
    table.report(table.players[reported].made_up_name, by=reporter)
    assert seated_at(table.page) == {it.pk for name, it in table.players.items() if name != goes}


def test_a_match_under_way_is_played_out_and_is_their_last():
    sitting = Sitting("A", "B", "C", "D", public=True)
    reporter, reported = sitting.table.seats[1:3]
    sitting.apply(lambda table, _: parting.part(table, reporter.player, {reported.player}))
    assert len(sitting.table.people) == 4
    sitting.finish()
    assert sitting.table.phase == "finished"
    assert sitting.table.seat_of(reporter.player) is None
    assert len(sitting.table.people) == 3


def test_it_outlasts_the_report_and_follows_a_guest_into_their_account(table):
    table.report("Rude", by="Ana")
    Report.objects.all().delete()
    ana, rude = account("ana"), account("rude")
    sign_in(table.browsers["Ana"], "ana")
    sign_in(table.browsers["Rude"], "rude")
    assert (avoidance.kept_from(ana), avoidance.kept_from(rude)) == ({rude.pk}, {ana.pk})


def test_signing_in_beside_someone_who_was_reported_gives_up_the_seat(client):
    ana, other = account("ana"), Client()
    page = other.post("/find/").url
    Avoidance.objects.create(player=ana, other=player_of(other))
    assert client.post("/find/").url == page
    sign_in(client, "ana")
    assert seated_at(page) == {player_of(other).pk}


def test_the_oldest_is_forgotten_past_the_limit(monkeypatch):
    monkeypatch.setattr(avoidance, "MOST_AVOIDED", 2)
    ana, *others = (guest() for _ in range(4))
    for each in others:
        avoidance.begin(ana, each.pk)
    assert avoidance.kept_from(ana) == {each.pk for each in others[1:]}


@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
def test_reports_from_before_count_too():
    ana, rude = guest(), guest()
    with as_of("games", "0009_reports") as apps:
        for reporter in (ana.pk, ana.pk, None):
            apps.get_model("games", "Report").objects.create(
                player_id=rude.pk, reporter_id=reporter
            )
    assert avoidance.kept_from(rude) == {ana.pk}
