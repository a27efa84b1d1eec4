"""What a tournament shows of the text that people type, and what a report does to it."""

from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from accounts import made_up_names
from accounts.models import Player
from accounts.names import key_of
from games.models import Match, Participant, Rivalry
from tests.accounts.support import open_room, player_of, sign_up
from tests.games.reports.support import choices, report
from tests.tournaments.hall import FOUR
from tournaments.models import Entrant
from tournaments.services import snapshots

UNFIT = ["shithead", "07700 900123"]
MADE_UP = set(map(made_up_names.in_words, made_up_names.KEYS))


def all_that_is_shown(it):
    pages = [f"/t/{it.code}{each}" for each in ("/", ".json", "/screen/", "/report/")]
    pages += [each.get_absolute_url() for each in Match.objects.all()]
    texts = [it.people["Ana"].get(page).text for page in (*pages, "/matches/", "/")]
    return str([texts, it.tables(), it.records(), it.shown_to("Ana")])


def with_a_bully(hall, *, account):
    """In the second round, with a match behind them."""
    it, browser = hall(*FOUR[:3]), Client()
    if account:
        sign_up(browser, "dave99")
    it.join("Meanie", browser)
    return it.play_stage().start().seat_everyone()


def decide(admin_client, sent, **fields):
    assert admin_client.post(f"/admin/games/report/{sent.pk}/change/", fields).status_code == 302


@pytest.mark.parametrize("account", [False, True])
@pytest.mark.parametrize("where", ["table", "page"])
def test_the_operators_rename_reaches_everywhere(hall, admin_client, account, where):
    it = with_a_bully(hall, account=account)
    page = f"/t/{it.code}/" if where == "page" else f"/r/{it.table_of('Ana')}/"
    decide(admin_client, report(it.people["Ana"], page, "Meanie"), new_name="Dave K")
    assert "Meanie" not in all_that_is_shown(it)
    assert player_of(it.people["Meanie"]).own_name == ("dave99" if account else "Dave K")
    it.play(it.table_of("Dave K"))
    it.assert_standings_are_the_records()


def test_so_does_a_rename_on_the_players_own_page(hall, admin_client):
    it = with_a_bully(hall, account=False)
    player = player_of(it.people["Meanie"])
    admin_client.post(f"/admin/accounts/player/{player.pk}/change/", {"called": "Ben"})
    assert "Meanie" not in all_that_is_shown(it)
    assert set(it.points()) == {*FOUR[:3], "Ben (2)"}


@pytest.mark.parametrize("account", [False, True])
def test_a_ban_takes_the_name_away(hall, admin_client, account):
    it = with_a_bully(hall, account=account)
    decide(admin_client, report(it.people["Ana"], f"/t/{it.code}/", "Meanie"), ban="on")
    assert "Meanie" not in all_that_is_shown(it)
    it.play(it.table_of("Ana"))
    assert "Meanie" not in all_that_is_shown(it)


def test_the_title_can_be_reported_and_replaced(hall, admin_client):
    it = hall(*FOUR, title="Ben smells")
    page = f"/t/{it.code}/"
    title, *others = choices(it.people["Ana"], page)
    assert others == list(FOUR[1:])
    sent = report(it.people["Ana"], page, title)
    assert (sent.player, sent.name, sent.room) == (player_of(it.organiser), "Ben smells", it.code)
    decide(admin_client, sent, new_name="Class cup")
    assert (it.shown_to("Ana")["title"], player_of(it.organiser).name) == ("Class cup", "")


@pytest.mark.parametrize("text", UNFIT)
def test_unfit_text_is_refused(hall, text):
    it = hall("Ana")
    assert "hoose another name" in it.press("join", 400, by=Client(), name=text).text
    it.press("rename", 400, entrant=it.id_of("Ana"), new_name=text)
    it.press("options", 400, title=text)
    assert it.organiser.post("/tournaments/", {"title": text}).status_code == 400
    assert (it.points(), it.snapshot.tournament.title) == ({"Ana": 0}, "")


def test_someone_whose_own_name_is_unfit_enters_under_a_made_up_one(hall):
    it, browser = hall(), Client()
    open_room(browser, name="shithead")
    assert 'value="shithead"' not in browser.get(f"/t/{it.code}/").text
    it.press("join", by=browser)
    assert it.points() == {player_of(browser).made_up_name: 0}


@pytest.mark.parametrize("text", UNFIT)
def test_unfit_text_that_is_already_stored_is_not_shown(hall, text):
    it = hall(*FOUR).play_stage()
    with snapshots.changing(it.code) as snapshot:
        snapshots.update(snapshot, title=text)
        Entrant.objects.filter(name="Ben").update(name=text, name_key=key_of(text))
        Participant.objects.filter(entered_as="Ben").update(entered_as=text)
    assert text not in all_that_is_shown(it.start())
    assert len(MADE_UP.intersection(it.points())) == 1


def test_made_up_names_for_all(hall):
    it = hall("Annabel", "Benedict")
    it.press("options", made_up_names="on")
    it.join("shithead")
    sign_up(account := Client(), "dave99")
    it.join("Dave", account)
    it.press("rename", 409, entrant=it.id_of("Annabel"), new_name="Anna")
    (code,) = it.start().tables()
    for name in it.people:
        it.sit(name, code)
    it.wait(1)
    it.play(code)
    it.assert_standings_are_the_records()
    assert account.get("/players/dave99/").status_code == 200
    assert len(MADE_UP.intersection(it.points())) == 4
    assert not Rivalry.objects.filter(met_by_name=True)
    assert Rivalry.objects.count() > 0
    in_german = Client().get(f"/t/{it.code}.json", headers={"Accept-Language": "de"}).json()
    assert MADE_UP.isdisjoint(each["name"] for each in in_german["standings"])


def test_no_two_made_up_names_are_alike(hall, monkeypatch):
    monkeypatch.setattr(made_up_names, "choose", lambda unlike=(): "bold-bear")
    it = hall(made_up_names="on")
    for _ in range(35):
        it.press("join", by=Client())
    assert len(it.points()) == 35


def test_nobody_can_type_anothers_made_up_name(hall):
    it = hall()
    it.press("join", by=Client())
    (name,) = it.points()
    assert "already called" in it.press("join", 400, by=Client(), name=name).text


def test_an_upgrade_takes_away_the_name_of_someone_banned_before_it(hall):
    it = hall(*FOUR[:3], "Meanie").play_stage()
    with snapshots.changing(it.code):
        Player.objects.filter(name="Meanie").update(banned=True)
        Entrant.objects.update(alias="")
        migration = import_module("tournaments.migrations.0004_aliases_and_banned_names")
        migration.fill_aliases_and_erase_banned_names(apps, None)
    assert "Meanie" not in all_that_is_shown(it)
    assert all(each.alias == each.player.alias for each in Entrant.objects.all())
